"""Starts the app from a clone: `streamlit run streamlit_app.py`."""

import streamlit as st

from shutbox.app.server.routes import SCRIPT, middleware

app = st.App(SCRIPT, middleware=middleware())
