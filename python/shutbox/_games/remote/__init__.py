"""Bots in processes of their own.

`bot` is the player that speaks the `protocol` to a `child` process, which a `guard` sees to its end. The
child is a user's command, or `host` with a Python player in it.
"""
