"""Playing to win a match of two: how it stands, how much work it is to solve, and its odds."""
