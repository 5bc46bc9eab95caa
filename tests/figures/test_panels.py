import numpy as np

import netlab
from netlab.figures import panels


def test_names_and_classes_in_an_explanation_are_escaped():
    ids = ["<img src=x>", '"><b>']
    network = netlab.Network.from_scipy(np.eye(2)[::-1], ["<script>", None], ids=ids)
    result = netlab.classify(network, "wvrn-rl")
    html = panels.reasons(result, 1) + panels.neighbours(result, 1) + panels.confusion(result)
    assert "&lt;img src=x&gt;" in html
    assert not any(text in html for text in ("<img", "<script", '"><b>"'))
