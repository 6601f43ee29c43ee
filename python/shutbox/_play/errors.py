"""The error for what a player asks and the app will not do."""

from shutbox._base.errors import ShutboxError


class RefusedError(ShutboxError):
    """Its message is the reason, fit to show to the player."""
