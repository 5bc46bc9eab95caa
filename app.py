"""The netlab app. Start it with `netlab`, or with `streamlit run app.py`."""

from pages.ui.frame import navigation

navigation().run()
