"""Grades, simulations, tournaments, reviews and records."""
