"""What the Adviser shows for a position, in words."""

from shutbox._base.language import _, ngettext, number
from shutbox._base.words import listed, tiles_listed
from shutbox._play import words
from shutbox._play.actions import Shut
from shutbox._play.box import box_view
from shutbox._play.forms import Control, options
from shutbox._play.goals import GOALS
from shutbox._play.solutions import tied
from shutbox._play.study import advice, figures
from shutbox._play.study.adviser_messages import (
    Advice,
    AdviceButton,
    AdviserSeat,
    AdviserState,
    AdviserView,
    Correct,
    CorrectRoll,
    NextTurn,
    NoMoreDice,
    OtherMove,
    RollKey,
    RollKeypad,
)
from shutbox._play.study.adviser_why import adviser_why, against_best
from shutbox._play.study.link import read_compared
from shutbox._play.study.messages import Figure
from shutbox._play.study.position import Position, TurnEnd, player_counts
from shutbox._rules.questions import layout, why_no_move
from shutbox._rules.rolls import Roll, by_total, numbers_of, possible_rolls
from shutbox._rules.rules import Tiles, without

_FACES_IN_A_SENTENCE = 12


def adviser_view(
    position: Position, state: AdviserState, to_correct: Tiles, last_roll: CorrectRoll | None
) -> AdviserView:
    """The view offers to correct `last_roll`, or to flip `to_correct`, which are all open or all shut."""
    # While another die may follow, the faces given so far do not end the turn.
    ending = None if state.rolling else position.ending
    compared = read_compared(state.link, position)
    return AdviserView(
        box=box_view(position.rules, position.open_tiles),
        picks=state.picks,
        seats=_seats(position, ending),
        keypad=_keypad(position.next_turn() if ending else position),
        advice=_advice(position, state, ending),
        correction=_correction(position, to_correct, last_roll),
        can_open_all=position != position.opened(),
        under_way=_is_under_way(position, ending),
        goal=_goal_controls(position),
        why=compared and adviser_why(position, compared),
    )


def _correction(position: Position, tiles: Tiles, last_roll: CorrectRoll | None) -> AdviceButton | None:
    if last_roll:
        return AdviceButton(
            _("Go back to the last turn: I rolled {roll} in it", roll=last_roll.number), last_roll
        )
    if not tiles:
        return None
    if is_open := tiles[0] not in position.open_tiles:
        label = _("Correct the box: mark {tiles} as open", tiles=tiles_listed(tiles))
    else:
        label = _("Correct the box: mark {tiles} as shut", tiles=tiles_listed(tiles))
    return AdviceButton(label, Correct(tiles, is_open))


def _is_under_way(position: Position, ending: TurnEnd | None) -> bool:
    if ending:
        return position.goal == "win" and not ending.winners
    return position != position.opened() or bool(position.scores)


def _seats(position: Position, ending: TurnEnd | None) -> list[AdviserSeat]:
    if position.goal != "win":
        return []
    scores = dict(enumerate([*position.scores, ending.score] if ending else position.scores))
    winners = ending.winners if ending else ()
    playing = None if winners else len(position.scores)
    return [
        AdviserSeat(
            _("Player {seat}", seat=seat + 1),
            number(scores[seat]) if seat in scores else "",
            seat == playing,
            seat in winners,
        )
        for seat in range(position.players)
    ]


def _keypad(position: Position) -> RollKeypad:
    rules, dice_options = position.rules, position.dice_options
    if by_total(rules):
        # The keys stay where they are all through a turn, down to its last tile.
        ever = {dice for tile in layout(rules)[-1] for dice in rules.dice_options([tile])}
        allowed = possible_rolls(rules, dice_options)
        totals = possible_rolls(rules, {*ever, *dice_options, *rules.dice_options(rules.all_tiles)})
        keys = [RollKey(sum(numbers_of(total)), total in allowed, total == position.roll) for total in totals]
        return RollKeypad(_prompt(position), [], keys)
    faces = list(map(str, position.roll)) if isinstance(position.roll, tuple) else []
    slots = faces + ["?"] * (max(dice_options, default=0) - len(faces))
    keys = [RollKey(face, bool(dice_options), False) for face in range(1, rules.sides + 1)]
    return RollKeypad(_prompt(position), slots, keys)


def _prompt(position: Position) -> str:
    if position.goal != "win":
        return _("Tap the total you rolled") if by_total(position.rules) else _("Tap each die you rolled")
    if by_total(position.rules):
        return _("Player {seat}: tap the total you rolled", seat=len(position.scores) + 1)
    return _("Player {seat}: tap each die you rolled", seat=len(position.scores) + 1)


def _advice(position: Position, state: AdviserState, ending: TurnEnd | None) -> Advice:
    roll = position.whole_roll
    if ending:
        return _turn_over(position, ending)
    if roll is not None and position.moves:
        return _best_move(position, roll, state)
    if roll is not None:
        sentence = _("If you rolled just one die, there is no move for {roll}.", roll=figures.roll(roll))
        return Advice(
            heading=_("Tap the next die"),
            sentences=[sentence],
            button=AdviceButton(_("Just one die"), NoMoreDice()),
        )
    upcoming = advice.next_roll(position, position.open_tiles)
    assert upcoming, "a shut box has ended the turn"
    return Advice(
        heading=words.order(position.rules, upcoming.dice)
        if position.roll is None
        else _("Tap the next die"),
        figures=_figures(advice.prospects(position, position.open_tiles)),
        sentences=[_risk(upcoming)] if position.roll is None else [],
        button=AdviceButton(_("Tap your roll")),
        why=against_best(position),
        fatal_rolls=_long_list(upcoming),
    )


def _best_move(position: Position, roll: Roll, state: AdviserState) -> Advice:
    def shut(move: Tiles) -> AdviceButton:
        return AdviceButton(words.order(position.rules, move), Shut(move))

    best, *others = advice.ranked_moves(position, roll)
    upcoming = advice.next_roll(position, without(position.open_tiles, best.move))
    sentence = _("That shuts the box!")
    if upcoming:
        then = ngettext("Then roll {count} die.", "Then roll {count} dice.", upcoming.dice)
        sentence = f"{then} {_risk(upcoming)}"
    if state.rolling:
        sentence = _("That is for one die. If you rolled more, tap the next.")
    moves = position.moves
    unlisted = len(moves) - len(others) - 1
    more = ngettext(
        "And {count} more move: tap the tiles to make it.",
        "And {count} more moves: tap the tiles to make one.",
        unlisted,
    )
    return Advice(
        heading=shut(best.move).label,
        figures=_figures(best.prospects),
        sentences=[sentence],
        button=shut(state.picks if state.picks in moves else best.move),
        tiles=best.move,
        why=against_best(position),
        others=[
            OtherMove(shut(move), as_good, _figures(ahead), against_best(position, move))
            for move, ahead, as_good in others
        ],
        unlisted=more if unlisted else "",
        fatal_rolls=_long_list(upcoming),
    )


def _turn_over(position: Position, ending: TurnEnd) -> Advice:
    roll = position.whole_roll
    why = _("The box is shut!") if roll is None else why_no_move(position.rules, position.open_tiles, roll)
    if not ending.winners:
        score = _("The turn ends with a score of {score}.", score=ending.score)
        return Advice(
            heading=why if roll is None else _("No move for {roll}", roll=figures.roll(roll)),
            sentences=[score if roll is None else f"{why} {score}"],
            button=AdviceButton(_("Next player") if position.goal == "win" else _("New turn"), NextTurn()),
        )
    seats = listed(seat + 1 for seat in ending.winners)
    score = _("Player {seat} scores {score}.", seat=len(position.scores) + 1, score=ending.score)
    scores = listed(map(number, (*position.scores, ending.score)))
    return Advice(
        heading=ngettext(
            "Player {seats} wins", "Players {seats} share the win", len(ending.winners), seats=seats
        ),
        sentences=[f"{why} {score}", _("The scores: {scores}.", scores=scores)],
        button=AdviceButton(_("New round"), NextTurn()),
    )


def _figures(prospects: advice.Prospects) -> list[Figure]:
    win = prospects.win_chance
    return [
        *([] if win is None else [Figure(_("Chance to win"), figures.percent(win))]),
        Figure(_("Mean score"), figures.mean(prospects.mean_score)),
        Figure(_("Chance to shut"), figures.percent(prospects.shut_chance)),
    ]


def _risk(upcoming: advice.NextRoll) -> str:
    if not upcoming.fatal_rolls:
        return _("No roll can end the turn.")
    if tied(upcoming.risk, 1):
        return _("Any roll would end the turn.")
    chance = figures.percent(upcoming.risk)
    if _long_list(upcoming):
        return _("The chance that it ends the turn is {chance}.", chance=chance)
    rolls = figures.rolls(upcoming.fatal_rolls)
    return _("A roll of {rolls} would end the turn ({chance}).", rolls=rolls, chance=chance)


def _long_list(upcoming: advice.NextRoll | None) -> str:
    """The rolls that would end the turn, if they are too many for a sentence but not all there are."""
    if upcoming is None or tied(upcoming.risk, 1):
        return ""
    faces = sum(len(roll) for roll in upcoming.fatal_rolls if isinstance(roll, tuple))
    return figures.rolls(upcoming.fatal_rolls) if faces > _FACES_IN_A_SENTENCE else ""


def _goal_controls(position: Position) -> list[Control]:
    counts = player_counts(position.rules)
    goals = options({goal: _(label) for goal, label in GOALS.items()}, disabled=None if counts else "win")
    note = "" if counts else _("Playing to win would take too long to work out under these rules.")
    # Translators: over the choices "Lowest score", "Shutting the box" and "Winning the round".
    controls = [Control("goal", _("Play for"), "segments", position.goal, goals, help=note)]
    if position.goal == "win":
        players = options({count: str(count) for count in counts})
        scores = ", ".join(map(str, position.scores))
        about = _("Such as 12, 7. A tie counts as part of a win.")
        controls += [
            Control("players", _("Players in the round"), "menu", position.players, players),
            Control("scores", _("Scores already made"), "text", scores, help=about),
        ]
    return controls
