"""Shut the Box for Gymnasium and PettingZoo. Importing this registers "ShutTheBox-v0"."""

try:
    import gymnasium as _gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'shutbox.envs needs Gymnasium: pip install "shutbox[gymnasium]", or "shutbox[pettingzoo]" for both',
        name=error.name,
    ) from None

from typing import TYPE_CHECKING, Any

from shutbox._rules.rules import DEFAULT_RULES

from ._games import RulesIn
from ._single import ShutTheBoxEnv
from ._vector import ShutTheBoxVectorEnv

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["ShutTheBoxEnv", "ShutTheBoxVectorEnv", "round_env"]

_gymnasium.register(
    "ShutTheBox-v0",
    entry_point="shutbox.envs:ShutTheBoxEnv",
    vector_entry_point="shutbox.envs:ShutTheBoxVectorEnv",
)


def round_env(
    rules: RulesIn = DEFAULT_RULES,
    players: int = 2,
    *,
    order: str = "turns",
    on_illegal: str = "end",
    render_mode: str | None = None,
    auto_roll: bool = False,
) -> "AECEnv[str, Any, Any]":
    """A PettingZoo AEC environment for one round of 2 to 8 seats, whose reward is the share won."""
    try:
        from pettingzoo.utils import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            'round_env needs PettingZoo: pip install "shutbox[pettingzoo]"', name=error.name
        ) from None
    from ._round import RoundEnv

    return OrderEnforcingWrapper(RoundEnv(rules, players, order, on_illegal, render_mode, auto_roll))
