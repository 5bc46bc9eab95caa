"""Drop files on the Data page without a browser, and use its controls."""

from netlab.io import File
from pages.ui.data import dropping, networks
from tests.pages.walking import opened

NODES = File(
    "nodes.csv",
    b"id,team,floor\n" + b"".join(b"%d,%c,%d\n" % (n, 97 + n % 2, n % 3) for n in range(12)),
)
EDGES = File(
    "edges.csv", b"source,target,hours\n" + b"".join(b"%d,%d,2\n" % (n, n + 1) for n in range(11))
)


def after_dropping(*drops):
    app = opened("Data")
    visit = app.session_state["visit"]
    for files in drops:
        visit.take(lambda visit, files=files: dropping.add_files(visit, files))
    return app.run(), visit


def chosen(visit):
    network = networks.read_upload(visit, visit.settings.data).network
    return len(network), sum(map(len, network.edges.values()))


def choose(app, label, value):
    next(each for each in app.selectbox if each.label == label).set_value(value).run()


def pick(app, label, text):
    (menu,) = [each for each in app.menu_button if each.label == label]
    menu.click(next(each for each in menu.options if text in each)).run()


def press(app, label):
    (button,) = [each for each in app.button if each.label.replace("\\", "") == label]
    assert not button.click().run().exception
