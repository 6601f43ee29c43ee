"""The Streamlit side of the study pages. What they show is worked out in `shutbox._play.study`."""
