"""The Play page, whose games live in a browser: the server is a pure step over the save."""
