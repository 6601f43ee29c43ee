"""What we add to Streamlit: the board's channel and files, the tables, and the HTML document."""
