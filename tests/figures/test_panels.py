import re
from html import unescape

import numpy as np

import netlab
from netlab.figures import panels
from tests.analysis.printed import check_working
from tests.networks import planted


def test_names_and_classes_in_an_explanation_are_escaped():
    ids = ["<img src=x>", '"><b>']
    network = netlab.Network.from_scipy(np.eye(2)[::-1], ["<script>", None], ids=ids)
    result = netlab.classify(network, "wvrn-rl")
    explanation = netlab.explain(result, ids[1])
    html = panels.reasons(result, explanation) + panels.neighbours(result, explanation)
    html += panels.confusion(result)
    assert "&lt;img src=x&gt;" in html
    assert not any(text in html for text in ("<img", "<script", '"><b>"'))


def test_the_reasons_come_first_as_text_and_a_blend_s_sums_are_folded_away():
    edges = np.eye(6, k=1) * [0, 1, 1, 0, 1, 1]
    labels = ["<i>", None, "<i>", "y", None, "y"]
    network = netlab.Network.from_scipy(edges, labels, ids=["<img src=x>", *"bcdef"])
    result = netlab.classify(network)
    shown, _, folded = panels.reasons(result, netlab.explain(result, "b")).partition("<details>")
    assert (
        "<li>Both of its labelled neighbours are &lt;i&gt; (&lt;img src=x&gt; and c).</li>" in shown
    )
    assert "expert" not in shown
    assert "expert" in folded


def test_the_panel_prints_every_line_of_the_working_and_the_cautions():
    network, known = planted(nodes=60, classes=6, degree=5)
    result = netlab.classify(network, "nbc-rl", known=known)
    explanation = netlab.explain(result, np.argmin(known))
    html = panels.reasons(result, explanation)
    codes = [unescape(re.sub("<.*?>", "", code)) for code in re.findall("<code>.*?</code>", html)]
    assert codes == [str(line) for step in explanation.steps for line in step.lines]
    check_working(codes, explanation.confidence)

    starved = netlab.classify(netlab.load("dozen"), "nlb-rl", ratio=0.35)
    assert "one class to learn from" in panels.reasons(starved, netlab.explain(starved, "Ana"))
