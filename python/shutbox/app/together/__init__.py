"""The page for playing together. Naming it here imports nothing."""

URL_PATH = "together"
