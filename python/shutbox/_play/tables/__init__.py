"""Playing together, with no web framework in it.

The `hall` reads visitors' `messages` and leads each to a `room`, which applies an action to its `table`, has
the `store` keep the result, and only then tells everyone. A table plays a `shared_match` or a `lesson`.
"""
