"""Shut the Box for Gymnasium. Importing this registers "ShutTheBox-v0"."""

try:
    import gymnasium as _gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'shutbox.envs needs Gymnasium: pip install "shutbox[gymnasium]"', name=error.name
    ) from None

from ._single import ShutTheBoxEnv
from ._vector import ShutTheBoxVectorEnv

__all__ = ["ShutTheBoxEnv", "ShutTheBoxVectorEnv"]

_gymnasium.register(
    "ShutTheBox-v0",
    entry_point="shutbox.envs:ShutTheBoxEnv",
    vector_entry_point="shutbox.envs:ShutTheBoxVectorEnv",
)
