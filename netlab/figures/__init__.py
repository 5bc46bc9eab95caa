"""Results as pictures. Nothing here imports Streamlit, and no computation imports this."""
