import io

import pandas as pd
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

IMAGE = "<img src=//elsewhere.invalid/a onerror=alert(1)>"
MARKDOWN = "![x](http://elsewhere.invalid/b) **bold** :smile:"


def upload(visitor, classes):
    nodes = f'id,name,class\n=1+1,{IMAGE},{classes[0]}\n@bo,{MARKDOWN},\ncy,"=SUM(A1,A2)",{classes[1]}\ndi,Di,\n'
    edges = f"source,target,type\n=1+1,@bo,{MARKDOWN}\ncy,di,{IMAGE}\n"
    visitor.drop({"nodes.csv": nodes, "edges.csv": edges})
    expect(visitor.page.locator(".finding")).to_contain_text("4 nodes and 2 edges")


def downloaded(visitor):
    table = pd.read_csv(io.BytesIO(visitor.download("CSV")), dtype=str)
    return dict(table[["id", "label"]].map(lambda cell: cell.removeprefix("'")).to_numpy())


def test_two_visitors_upload_hostile_text_and_each_gets_their_own_predictions(visit):
    visitors = {
        (IMAGE, MARKDOWN): visit("data?method=wvrn-rl"),
        ("=cmd()", "+x"): visit("data?method=wvrn-rl"),
    }
    for classes, visitor in visitors.items():
        upload(visitor, classes)
    for (one, other), visitor in visitors.items():
        page = visitor.page
        page.get_by_role("button", name="Predict the missing labels").click()
        expect(page.locator(".legend")).to_contain_text(one)
        page.mouse.click(*visitor.settle().point_of("@bo"))
        expect(page.locator(".why").first).to_contain_text(f"{MARKDOWN} is predicted c = {one}")
        expect(page.get_by_text("got a leading apostrophe")).to_be_visible()
        assert downloaded(visitor) == {"=1+1": one, "@bo": one, "cy": other, "di": other}
        for title in page.get_by_test_id("stTopNavLink").all_inner_texts():
            page.get_by_role("link", name=title).click()
            visitor.settle()
            expect(page.locator("[src*='elsewhere'], [href*='elsewhere']")).to_have_count(0)
        page.get_by_role("link", name="Explore").click()
        visitor.settle()
        assert ":smile:" in page.get_by_test_id("stSidebar").inner_text().replace(
            "\N{WORD JOINER}", ""
        )

    expect(visit("predict?data=upload").page.get_by_test_id("stAlert")).to_contain_text(
        "was uploaded"
    )


def test_a_guess_can_be_corrected_and_an_edge_type_derived(visit):
    visitor = visit("data")
    page = visitor.page
    table = b"person,team,floor,town\na,red,1,x\nb,red,1,x\nc,blue,2,y\nd,,2,y\n"
    visitor.drop({"nodes.csv": table})
    expect(page.locator(".finding")).to_contain_text("No label column is chosen")
    visitor.settle().choose("Label", "team")
    expect(page.locator(".finding")).to_contain_text("3 nodes have it and 1 do not")
    page.get_by_role("button", name="Derive an edge type").click()
    page.get_by_text("Share a value of a column").click()
    expect(page.get_by_role("combobox", name="Column", exact=True)).to_be_visible()
    visitor.settle()
    page.get_by_role("button", name="Add and use").click()
    expect(page.locator(".finding")).to_contain_text("4 nodes and 2 edges")


def test_a_typed_label_updates_the_predictions_can_be_undone_and_is_in_the_download(visit):
    visitor = visit("predict?data=karate&tabs=Label next")
    page = visitor.page
    expect(page.locator(".finding").first).to_contain_text("From 10 known labels, auto")
    node = page.get_by_role("combobox", name="Node", exact=True).input_value()
    page.get_by_role("combobox", name="Give it a label").fill("Neutral")
    page.keyboard.press("Enter")
    expect(page.locator(".legend")).to_contain_text("Neutral")
    assert downloaded(visitor.settle())[node] == "Neutral"
    page.get_by_role("button", name="undo icon Undo").or_(
        page.get_by_role("button", name="Undo", exact=True)
    ).click()
    expect(page.locator(".finding").first).to_contain_text("From 10 known labels")


def test_a_question_is_answered_a_shape_is_changed_and_the_picture_follows(visit):
    visitor = visit("data")
    page = visitor.page
    nodes = "id,label\na,0\nb,0\nc,-1\nd,1\ne,1\n"
    visitor.drop({"nodes.csv": nodes, "edges.csv": "source,target\na,b\nb,c\nc,d\nd,e\n"})
    expect(page.get_by_test_id("stAlert")).to_contain_text("has no blank label, and -1 for 1 node")
    visitor.settle().open("Explore").page.get_by_role("button", name="See what it needs").click()
    page.get_by_role("button", name="1 means unknown").click()
    expect(page.locator(".finding")).to_contain_text("4 nodes have it and 1 do not")
    expect(page.locator(".legend li")).to_have_text(["0", "1", "no label"])

    visitor.settle().page.get_by_role("combobox", name="Shape").first.click()
    page.get_by_role("option", name="Leave out").click()
    expect(page.locator(".finding")).to_contain_text("No label column")
    expect(page.locator(".legend li")).to_have_text(["no label"])
    assert visitor.settle().ask("player.scene.weights.length") == 4
