"""What the front ends ask of the rules, beyond what `Rules` offers to everyone. The engine answers."""

from shutbox import _core
from shutbox._rules.rules import Faces, RollIn, Rules, Tiles, TilesIn
from shutbox._rules.wording import instruction as instruction
from shutbox._rules.wording import score_working as score_working
from shutbox._rules.wording import why_no_move as why_no_move


def layout(rules: Rules) -> tuple[Tiles, ...]:
    """The rows, front first, each from left to right."""
    columns = rules._engine.columns()
    front, back = tuple(tile for tile, _ in columns), tuple(tile for _, tile in columns if tile)
    return (front, back) if back else (front,)


def covered(rules: Rules, open_tiles: TilesIn) -> Tiles:
    """The back tiles that have an open tile in front of them."""
    return rules._engine.covered(open_tiles)


def check_open(rules: Rules, open_tiles: TilesIn) -> Tiles:
    """The tiles, rising. Raises `IllegalMoveError` unless a turn could leave just them open."""
    return rules._engine.check_open(open_tiles)


def toggled(rules: Rules, open_tiles: TilesIn, tile: int) -> Tiles:
    """The position with a tile flipped by hand, and with it any other that cannot then stay as it is."""
    return rules._engine.toggled(open_tiles, tile)


def positions(rules: Rules) -> list[Tiles]:
    """Every position that can arise, from the shut box up to the full one."""
    return list(rules._engine.positions())


def position_count(rules: Rules) -> int:
    return rules._engine.position_count()


def check_size(rules: Rules, most_tiles: int, work: str) -> None:
    """Refuses a box with more positions than one row of `most_tiles`. `work` is such as "exports cover"."""
    rules._engine.check_size(most_tiles, work)


def sums_for(rules: Rules, roll: RollIn) -> tuple[int, ...]:
    """What a pick may add up to, rising. Nothing where moves are not sums."""
    return rules._engine.sums(roll)


def check_faces(rules: Rules, faces: TilesIn) -> Faces:
    """Raises `IllegalMoveError` unless one die, or all the dice, can show them."""
    return rules._engine.check_faces(faces)


def plain_dice(rules: Rules, open_tiles: TilesIn) -> int | None:
    """The dice of a player who only chooses tiles: one when it may be rolled and could shut the box."""
    return rules._engine.plain_dice(open_tiles)


def episodes(rules: Rules, to_shut: bool, count: int, auto_roll: bool = False) -> _core.Episodes:
    """`count` games for a learning environment."""
    return _core.Episodes(rules._engine, to_shut, count, auto_roll)
