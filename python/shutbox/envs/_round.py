"""One round between several agents, for PettingZoo."""

from __future__ import annotations

from copy import copy
from typing import Any, SupportsIndex, overload

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from shutbox import Game, IllegalMoveError, State, _core
from shutbox._base.checks import flag, seed_or_new, whole
from shutbox._base.errors import ArgumentError, short_repr
from shutbox._base.words import counted
from shutbox._games.game import seat_scores
from shutbox._games.referee import make
from shutbox._rules.rules import Tiles

from ._games import INT8, METADATA, Array, Games, RulesIn, one_of, raises_on_illegal
from ._pictures import Box, Frame, rendered


class RoundEnv(AECEnv):  # type: ignore[misc]
    """The agents are "player_0" and so on, by seat. Their actions are those of `ShutTheBoxEnv`.

    An agent's "observation" starts as that environment's. Then come the tiles of each other seat, from the
    next one round; 1 or 0 for each seat, from its own round, by whether its turn is over; and its seat.
    All are terminated when the round ends, and the winners share a reward of 1. An illegal action ends the
    round, which the others share, or raises `IllegalMoveError`.
    With `auto_roll`, it makes by itself each roll or move to which there is no alternative.
    """

    metadata = {**METADATA, "name": "shut_the_box_round_v0", "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesIn,
        players: int,
        order: str,
        on_illegal: str,
        render_mode: str | None,
        auto_roll: bool,
    ) -> None:
        super().__init__()
        one_of(render_mode, "render_mode", [None, *METADATA["render_modes"]])
        players = whole(players, "players", 2, _core.MAX_PLAYERS)
        self._games, self._raises = Games(rules), raises_on_illegal(on_illegal)
        self._game = Game(self._games.rules, players=players, order=order)
        self._halted = False  # by an illegal action
        self._auto_roll, self.render_mode = flag(auto_roll, "auto_roll"), render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: self._games.action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    @property
    def actions(self) -> tuple[int | Tiles, ...]:
        """What each action means: the numbers of dice come first, then every move."""
        return self._games.actions

    @property
    def game_state(self) -> State:
        """What a shutbox player would see now, so that one can take a seat."""
        return self._game.state

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The dice are those of a `Game` with this seed. Without one, they follow from the last round's."""
        if isinstance(options, dict) and "open_tiles" in options:
            raise ArgumentError("a round starts on full boxes, so it takes no open_tiles")
        last = self._game
        seed = _core.random_word(last.seed, _core.MAX_PLAYERS) if seed is None else seed_or_new(seed)
        self._game = Game(last.rules, players=last.state.players, seed=seed, order=last.order)
        self._halted = False
        self._make_forced_choices(may_end=False)  # `reset` cannot give a reward
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._game.state.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_action": False} for agent in self.agents}
        self._show()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        state = self._game.state
        number = whole(action, "an action", -(2**63), 2**63 - 1)  # type: ignore[arg-type]
        legal = np.flatnonzero(self._games.view(state)[1]).tolist()
        if number in legal:
            make(self._game, self.actions[number])
            self._make_forced_choices(may_end=True)
            self.agent_selection = self.possible_agents[self._game.state.seat]
            if self._game.is_over:
                self._finish(list(self._game.winners))
        elif self._raises:
            raise IllegalMoveError(f"action {number} is not legal here; the legal actions are {legal}")
        else:
            self._halted, self.infos[self.agent_selection] = True, {"illegal_action": True}
            self._finish([seat for seat in range(state.players) if seat != state.seat])
        self._show()

    @overload
    def observe(self, agent: str) -> dict[str, Array]: ...
    @overload
    def observe(self, agent: State) -> tuple[Array, Array]: ...
    def observe(self, agent: str | State) -> dict[str, Array] | tuple[Array, Array]:
        """What an agent sees now, as PettingZoo asks.

        Given any game's `State` instead, it returns the observation and action mask of the seat to play, as
        `ShutTheBoxEnv.observe` does, so that a learned policy can be a player.
        """
        if isinstance(state := agent, State):
            self._check_fits(state)
            over = [seat < len(state.scores) or seat in state.finished_seats for seat in range(state.players)]
            return self._seen_from(state.seat, state, over, acting=True)
        if agent not in self.possible_agents:
            raise ArgumentError(f"there is no agent {short_repr(agent)}: choose from {self.possible_agents}")
        own, over = self.possible_agents.index(state), [s is not None for s in seat_scores(self._game)]
        acting = own == self.game_state.seat and not self._halted
        observation, mask = self._seen_from(own, self.game_state, over, acting)
        return {"observation": observation, "action_mask": mask}

    def render(self) -> Frame | None:
        state = self._game.state
        seats = zip(self.possible_agents, state.boxes, seat_scores(self._game), strict=True)
        boxes = [
            Box(open_tiles, state.roll if seat == state.seat else None, score, agent)
            for seat, (agent, open_tiles, score) in enumerate(seats)
        ]
        return rendered(self.render_mode, state.rules, boxes)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _make_forced_choices(self, may_end: bool) -> None:
        while self._auto_roll and len(options := self.game_state.moves or self.game_state.dice_options) == 1:
            make(after := copy(self._game), options[0])
            if after.is_over and not may_end:
                return
            self._game = after

    def _seen_from(self, own: int, state: State, over: list[bool], acting: bool) -> tuple[Array, Array]:
        """The observation and action mask of the seat `own`. `over` says whose turns are over, by seat."""
        tiles, dice = state.rules.all_tiles, state.rules.dice
        seats = [(own + away) % state.players for away in range(state.players)]
        boxes = [[tile in state.boxes[seat] for tile in tiles] for seat in seats]
        seen, mask = self._games.view(state)
        faces = seen[-dice:] if acting else [0] * dice
        parts = [boxes[0], faces, *boxes[1:], [over[seat] for seat in seats], [own]]
        return np.concatenate(parts).astype(INT8), mask if acting else np.zeros_like(mask)

    def _check_fits(self, state: State) -> None:
        ours, theirs = ((len(one.boxes), one.rules, one.order) for one in (self.game_state, state))
        if ours != theirs:
            wanted, found = (
                f"{counted(n, 'seat')} of {rules!r} in {order!r}" for n, rules, order in (ours, theirs)
            )
            raise ArgumentError(f"this environment is for {wanted}, not {found}")

    def _observation_space(self) -> spaces.Dict:
        players, tiles = len(self.possible_agents), len(self._games.rules.all_tiles)
        sizes = [*self._games.observation_space().nvec, *[2] * (tiles * (players - 1) + players), players]
        seen = spaces.Box(0, np.array(sizes, INT8) - 1, dtype=np.int8)
        return spaces.Dict(observation=seen, action_mask=spaces.Box(0, 1, [len(self.actions)], np.int8))

    def _finish(self, winners: list[int]) -> None:
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 1 / len(winners) if seat in winners else 0.0
            self.terminations[agent] = True
        self._accumulate_rewards()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
