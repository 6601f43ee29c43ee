"""The study pages: the Adviser, Rules and strategy, and the top of Odds."""
