"""The page for playing together."""
