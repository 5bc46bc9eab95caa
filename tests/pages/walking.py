"""Open a page without a browser, and use its controls at random."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

from netlab.datasets.catalogue import DATASETS

SMALL = [dataset.title for name, dataset in DATASETS.items() if name in ("karate", "aarhus")]


def opened(title, opening=None, **query):
    """A visit that begins at a link. Only a run tells the test which pages there are."""
    app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=120).run()
    del app.session_state["visit"]
    app.session_state["opening"] = opening
    app.switch_page(f"../../pages/{title.lower()}.py")
    app.query_params.update(query)
    return app.run()


def use_a_control(app, rng):
    kinds = ("slider", "selectbox", "toggle", "button", "button_group", "multiselect")
    widget = rng.choice(
        [each for kind in kinds for each in getattr(app, kind) if not each.disabled]
    )
    if widget.type == "slider":
        value = rng.choice([widget.min, widget.max, round(rng.uniform(widget.min, widget.max), 2)])
        widget.set_value(type(widget.value)(value))
    elif widget.type == "toggle":
        widget.set_value(not widget.value)
    elif widget.type == "button":
        widget.click()
    elif options := SMALL if widget.label == "Network" else list(widget.options):
        several = isinstance(widget.value, list)
        widget.set_value(
            rng.sample(options, min(2, len(options))) if several else rng.choice(options)
        )
    return widget.label
