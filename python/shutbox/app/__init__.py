"""The Streamlit app. Nothing in this package is public API."""
