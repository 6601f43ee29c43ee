"""The Lab: build a strategy, grade it exactly, run it, and ask whether a result is unusual."""
