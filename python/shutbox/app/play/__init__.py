"""The Play page: a pure step over the browser's save, and the Streamlit page that carries it."""
