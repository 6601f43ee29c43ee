"""The study pages: the Adviser, Rules and strategy, and Odds."""
