"""The study pages: the Adviser, Practice, Rules and strategy, and the top of Odds."""
