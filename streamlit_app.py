"""Starts the app from a clone: `streamlit run streamlit_app.py`."""

from shutbox.app.main import main

main()
