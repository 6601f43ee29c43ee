"""Serves the tables of `_play/tables`.

`route` passes a WebSocket's messages to the `server`, which applies the `limits` and finds the `live_table`.
That applies an action, has the `store` write the result to disk, and only then tells everyone at the table.
"""
