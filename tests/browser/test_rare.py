import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy import sparse

from benchmarks.labellings import graph_of, rings

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("labels", "said"), [("fraud.txt", "come back in the top"), ("nodes.csv", "Expect about")]
)
def test_a_dropped_list_or_rare_class_is_ranked_and_the_slider_flags_its_top(visit, labels, said):
    network = rings(np.random.default_rng(0), 1500)
    pairs = sparse.triu(graph_of(network)).tocoo()
    member = network.labels.codes[:700] == 1
    files = {
        "fraud.txt": "".join(f"{node}\n" for node in np.flatnonzero(member)),
        "nodes.csv": pd.Series(np.where(member, "fraud", "ok"), name="label").to_csv(
            index_label="id"
        ),
    }
    edges = pd.DataFrame({"source": pairs.row, "target": pairs.col}).to_csv(index=False)
    visitor = visit("data?method=wvrn-rl&flag=20")
    page = visitor.page
    visitor.drop({"edges.csv": edges, labels: files[labels]})
    expect(page.locator(".finding")).to_contain_text("nodes have it")
    page.get_by_role("button", name="Predict the missing labels").click()
    finding = page.locator(".finding", has_text=said)
    expect(finding).to_contain_text("top 20 of")
    visitor.settle().slide("Nodes to flag")
    expect(finding).to_contain_text("top 25 of")
    ranking = pd.read_csv(io.BytesIO(visitor.settle().download("Download CSV")))
    assert ranking["flagged"].tolist() == [True] * 25 + [False] * (len(ranking) - 25)
    book = io.BytesIO(visitor.download("Excel"))
    assert pd.read_excel(book, "netlab ranking", engine="openpyxl")["flagged"].sum() == 25
    expect(page.get_by_title("Flagged", exact=True)).to_be_visible()
    page.goto(f"{page.url}&node={ranking['id'][24]}")
    expect(page.locator(".why").first).to_contain_text("flagged, as one of the top 25")


def test_with_a_list_explore_ranks_and_the_pages_that_take_two_classes_lead_to_predict(visit):
    visitor = visit("data")
    page = visitor.page
    edges = "source,target\n" + "".join(f"n{node},n{node + 1}\n" for node in range(60))
    visitor.drop({"edges.csv": edges, "fraud.txt": "".join(f"n{node}\n" for node in range(12))})
    expect(page.locator(".finding")).to_contain_text("nodes have it")
    visitor.open("Explore")
    expect(page.locator(".finding").first).to_contain_text("hidden members rank from")
    expect(page.get_by_title("Flagged", exact=True)).to_be_visible()
    expect(page.get_by_text("Guessing the largest class")).to_have_count(0)
    for title in ("Homophily", "Compare", "Noise"):
        visitor.open(title)
        expect(page.get_by_text("Only one class is known")).to_have_count(1)
        expect(page.locator(".js-plotly-plot")).to_have_count(0)
    page.get_by_role("button", name="Rank them on Predict").click()
    expect(page.locator(".finding").first).to_contain_text("From 12 nodes listed")
