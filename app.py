"""The netlab app. Start it with `netlab`, or with `streamlit run app.py`."""

from netlab.launch import load_libraries, prepare_other_pages

load_libraries()

from pages.ui.frame import navigation  # noqa: E402

navigation().run()
prepare_other_pages()
