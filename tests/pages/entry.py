"""What the server calls for each run, as a script for Streamlit's AppTest."""

import streamlit as st

from app import main

if __name__ == "__main__":
    main(st.session_state.get("opening"))
