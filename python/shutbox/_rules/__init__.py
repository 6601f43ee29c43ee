"""The rules of a box, as the engine declares and answers them."""

# Pickles name this path.
from shutbox._rules.rules import Rules

__all__ = ["Rules"]
