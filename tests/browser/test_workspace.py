"""A visitor's files, corrections and typed labels are never lost, and never seen by another."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

import netlab
from netlab.io import File
from tests.browser import driver

pytestmark = pytest.mark.slow

PEOPLE = pd.DataFrame(
    {
        "id": [f"p{number}" for number in range(12)],
        "class": ["day", "night"] * 6,
        "team": ["red", "red", *[None] * 8, "blue", "blue"],
    }
)
TIES = pd.DataFrame({"source": PEOPLE["id"][:-1].tolist(), "target": PEOPLE["id"][1:].tolist()})
TIES = TIES.assign(weight=1, hours=range(1, 12))
NODES, EDGES = PEOPLE.to_csv(index=False), TIES.to_csv(index=False)
TYPED = {"p3": "blue", "p5": "green", "p8": "red"}
PDF = b"%PDF-1.4\n\x00\x01\x02"


def workbook():
    stream = io.BytesIO()
    with pd.ExcelWriter(stream, engine="xlsxwriter") as book:
        PEOPLE.to_excel(book, sheet_name="nodes", index=False)
        TIES.to_excel(book, sheet_name="edges", index=False)
    return stream.getvalue()


def finding(visitor):
    return expect(visitor.page.locator(".finding").first)


def upload_correct_and_type(visitor):
    visitor.drop({"staff.xlsx": workbook()})
    finding(visitor).to_contain_text("The label 'class'")
    visitor.settle().choose("Label", "team")
    finding(visitor).to_contain_text("The label 'team'")
    page = visitor.open("Predict").page
    for count, (node, label) in enumerate(TYPED.items(), 5):
        page.get_by_role("searchbox", name="Find a node").fill(node)
        page.keyboard.press("Enter")
        expect(page.locator(".why").first).to_contain_text(f"{node} is")
        visitor.settle().page.get_by_role("combobox", name="Give it a label").fill(label)
        page.keyboard.press("Enter")
        finding(visitor).to_contain_text(f"From {count} known labels")
    return predictions(visitor)


def predictions(visitor):
    visitor.open("Predict")
    finding(visitor).to_contain_text("From 7 known labels")
    return visitor.settle().download("CSV")


def pick(visitor, button, item):
    visitor.settle().page.get_by_role("button", name=button, exact=True).click()
    visitor.page.get_by_role("menuitem", name=item).click()


def test_work_survives_a_reload_a_wrong_file_other_networks_and_a_restart(browser, tmp_path):
    same = {"port": driver.free_port(), "env": {"NETLAB_WORKSPACES": str(tmp_path)}}
    with driver.server(**same) as server:
        visitor = driver.Visit(browser, f"{server.url}/data").settle()
        page, first = visitor.page, upload_correct_and_type(visitor)
        known = pd.read_csv(io.BytesIO(first)).query("source == 'known'").set_index("id")["label"]
        assert known[list(TYPED)].to_dict() == TYPED
        link = page.url

        page.reload()
        assert predictions(visitor) == first

        visitor.open("Data").drop({"report.pdf": PDF})
        expect(page.get_by_test_id("stAlert")).to_contain_text("report.pdf")
        visitor.settle().drop({"edges.csv": "source,target,weight\na,b,-1\n"})
        expect(page.get_by_test_id("stAlert").last).to_contain_text("negative weight")
        assert predictions(visitor) == first

        visitor.choose("Network", "Zachary's karate club")
        finding(visitor).to_contain_text("From 10 known labels")
        visitor.settle().choose("Network", "staff.xlsx")
        assert predictions(visitor) == first
        page.goto("about:blank")

    with driver.server(**same):
        page.goto(link)
        assert predictions(visitor) == first
        visitor.open("Data").choose("Weight", "hours")
        expect(page.get_by_text("weight 'hours'")).to_be_visible()
        assert predictions(visitor) != first
        assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}

        stranger = driver.Visit(browser, link).settle()
        expect(stranger.page.get_by_test_id("stAlert")).to_contain_text("was uploaded")
        stranger.open("Data").page.get_by_role("combobox", name="Network").click()
        seen = link + stranger.page.inner_text("body")
        assert [word for word in ("staff", "green", "team") if word in seen] == []

        pick(visitor.open("Data"), "Forget the workspace", "Delete every network")
        finding(visitor).to_contain_text("600 nodes")
        assert list(tmp_path.iterdir()) == []
        assert visitor.faults + stranger.faults == []
        for each in (visitor, stranger):
            each.context.close()


def test_a_saved_workspace_loads_whole_in_another_browser_and_data_has_the_typed_labels(visit):
    visitor = visit("data")
    first = upload_correct_and_type(visitor)
    network = netlab.load(File("network.zip", visitor.open("Data").download("Download as CSV")))
    labels = dict(zip(network.ids, network.labels.codes, strict=True))
    assert {node: network.classes[labels[node]] for node in TYPED} == TYPED

    other = visit("data")
    other.drop({"saved.zip": visitor.download("Save the workspace")})
    finding(other).to_contain_text("The label 'team'")
    assert predictions(other) == first


def test_unrelated_files_are_a_new_network_until_the_visitor_joins_them(visit):
    visitor = visit("data")
    visitor.drop({"nodes.csv": NODES})
    finding(visitor).to_contain_text("12 nodes and 0 edges")
    visitor.settle().drop({"edges.csv": EDGES})
    finding(visitor).to_contain_text("12 nodes and 11 edges")

    visitor.settle().drop({"v.csv": "id,class\nx,a\ny,b\n", "calls.csv": "source,target\nx,y\n"})
    finding(visitor).to_contain_text("2 nodes and 1 edge")
    visitor.settle().choose("Network", "nodes.csv + edges.csv")
    finding(visitor).to_contain_text("12 nodes and 11 edges")

    visitor.settle().drop({"mail.csv": "source,target\np0,p7\n"})
    expect(visitor.page.get_by_test_id("stAlert").first).to_contain_text("This is a new network")
    pick(visitor, "Add its files to", "nodes.csv + edges.csv")
    finding(visitor).to_contain_text("12 nodes and 12 edges of 2 types")
    pick(visitor, "Remove", "mail.csv")
    finding(visitor).to_contain_text("12 nodes and 11 edges.")


def test_an_upload_goes_on_when_the_page_is_left_and_quick_labels_reach_their_nodes(visit, app):
    with driver.slow_link(app, 0.2) as url:
        visitor = visit("data", url=url)
        page = visitor.page
        visitor.drop({"nodes.csv": PEOPLE[["id", "team"]].to_csv(index=False), "edges.csv": EDGES})
        page.get_by_role("link", name="Predict").click()
        finding(visitor).to_contain_text("From 4 known labels")
        for count, (node, label) in enumerate(TYPED.items(), 5):
            visitor.settle().page.get_by_role("searchbox", name="Find a node").fill(node)
            page.keyboard.press("Enter")
            page.get_by_role("combobox", name="Give it a label").fill(label)
            page.keyboard.press("Enter")
            finding(visitor).to_contain_text(f"From {count} known labels")
        labels = pd.read_csv(io.BytesIO(predictions(visitor))).set_index("id")["label"]
        assert labels[list(TYPED)].to_dict() == TYPED
        page.close()


def test_a_correction_that_fails_leaves_the_means_to_mend_it(visit):
    visitor = visit("data")
    visitor.drop({"nodes.csv": NODES, "edges.csv": EDGES})
    finding(visitor).to_contain_text("12 nodes")
    visitor.settle().choose("Label", "id")
    expect(visitor.page.get_by_test_id("stAlert").first).to_contain_text("cannot be the label")
    assert visitor.settle().shown("Label") == "id"
    visitor.choose("Label", "team")
    finding(visitor).to_contain_text("The label 'team'")


@pytest.mark.parametrize("derived", ["", "&edges=to-same:link"])
def test_a_visitor_never_sees_the_title_line_of_another_s_file(visit, derived):
    reports = []
    for title in ("Secret merger list\n\n", ""):
        visitor = visit(f"data?data=upload&label=team{derived}")
        visitor.drop({"nodes.csv": title + NODES, "edges.csv": EDGES})
        finding(visitor).to_contain_text("The label 'team'")
        reports.append("Secret merger" in visitor.settle().page.inner_text("body"))
    assert reports == [True, False]
