"""Small made-up files in the shapes that other tools write, each with its right counts."""

import csv
import json
from pathlib import Path

import pytest

import netlab
from netlab import NetlabError
from netlab.io import Question

FOLDER = Path(__file__).parent / "cases"
with (FOLDER / "expected.csv").open(encoding="utf-8") as table:
    CASES = {case["case"]: case for case in csv.DictReader(table)}

# The cause that a question names, and the place of the right answer among those that it offers.
ASKED = {
    "minus-one-unknown": ("-1", 0),
    "snap-communities": ("all its cells are nodes", 0),
}
NAMED = {"dot": "Graphviz", "ucinet-dl": "UCINET"}


def counts(network):
    return {
        "nodes": len(network),
        "edges": sum(map(len, network.edges.values())),
        "edge_types": len(network.edges),
        "classes": len(network.classes) if network.label else 0,
        "labelled": network.labelled.sum() if network.label else 0,
        "features": len(network.features.names) if network.features else 0,
    }


@pytest.mark.parametrize("as_folder", [True, False], ids=["folder", "files"])
@pytest.mark.parametrize("name", CASES)
def test_each_case_is_read_right_or_asked_about(name, as_folder):
    sources = sorted((FOLDER / name).iterdir())
    if as_folder and len(sources) > 1:
        sources = [FOLDER / name]
    options = json.loads(CASES[name]["options"] or "{}")
    if name in NAMED:
        with pytest.raises(NetlabError, match=NAMED[name]):
            netlab.load(*sources, **options)
        return
    if name in ASKED:
        cause, right = ASKED[name]
        with pytest.raises(Question, match=cause) as asked:
            netlab.load(*sources, **options)
        options |= asked.value.answers[right].options
    found = counts(netlab.load(*sources, **options))
    expected = {what: int(CASES[name][what]) for what in found if CASES[name][what]}
    assert {what: found[what] for what in expected} == expected
