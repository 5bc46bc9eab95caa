"""What the server calls for each run, as a script for Streamlit's AppTest."""

from app import main

if __name__ == "__main__":
    main()
