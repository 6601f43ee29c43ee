"""The Adviser page, for people at a wooden box."""

from dataclasses import replace

import streamlit as st

from shutbox import ShutboxError
from shutbox._base.words import dice_in_words
from shutbox._rules.parse import parse_numbers
from shutbox._rules.rolls import Roll, by_total, possible_rolls
from shutbox.app.play import words
from shutbox.app.play.settings import CHOICES
from shutbox.app.study import advice, figures
from shutbox.app.study.link import spaced
from shutbox.app.study.position import Position, table_sizes
from shutbox.app.study.ui.page import begin, refuse, set_control
from shutbox.app.study.ui.rules_form import rules_form
from shutbox.app.study.ui.visit import Visit, current_visit

_ROLLS_IN_A_SENTENCE = 12
_LONGEST_SCORES = 100


def show() -> None:
    begin("Adviser", heading_on_phone=False)
    visit = current_visit(link_has_position=True)
    with st.container(key="adviser"):
        with st.container(key="box", gap=None):
            _tiles(visit)
            _keypad(visit)
        with st.container(key="advice"):
            _advice(visit)
        with st.container(key="round"):
            _goal(visit)
    rules_form(visit.position.rules, visit.choose_rules)
    st.caption(
        "Each figure is the best you can do from there by playing on for that figure. "
        "The address of this page holds the position and the rules: copy it to share them."
    )


def _tiles(visit: Visit) -> None:
    position = visit.position
    if sorted(st.session_state.get("tiles", [0])) != list(position.open_tiles):
        st.session_state["tiles"] = list(position.open_tiles)
    st.pills(
        "Tap the tiles to match your box",
        position.rules.tiles,
        selection_mode="multi",
        key="tiles",
        width="stretch",
        on_change=lambda: visit.go(visit.position.with_open(tuple(sorted(st.session_state["tiles"])))),
    )


def _keypad(visit: Visit) -> None:
    position, rules = visit.position, visit.position.rules
    if by_total(rules):
        prompt = "Tap the total you rolled"
        # The keys stay where they are all through a turn.
        ever = {*rules.dice_options(rules.tiles), *rules.dice_options(rules.tiles[:1])}
        keys, allowed = possible_rolls(rules, ever), possible_rolls(rules, position.dice_options)
    else:
        faces = position.roll if isinstance(position.roll, tuple) else ()
        slots = [*faces, *["?"] * (max(position.dice_options, default=0) - len(faces))]
        prompt = f"Tap each die you rolled: {' '.join(f'<kbd>{slot}</kbd>' for slot in slots)}"
        keys = list(range(1, rules.sides + 1))
        allowed = keys if position.dice_options else []
    st.html(f'<p class="study-prompt">{prompt}</p>')
    with st.container(key="keypad", horizontal=True, gap=None):
        for key in keys:
            st.button(
                str(key),
                key=f"roll-{key}",
                type="primary" if key == position.roll else "secondary",
                disabled=key not in allowed,
                on_click=_tap_roll,
                args=[visit, key],
            )


def _tap_roll(visit: Visit, number: int) -> None:
    position = visit.position
    try:
        visit.go(replace(position, roll=number) if by_total(position.rules) else position.with_face(number))
    except ShutboxError:  # tapped just as the tiles changed and ruled it out
        visit.go(position)


def _advice(visit: Visit) -> None:
    position, roll = visit.position, visit.position.whole_roll
    with st.spinner("Solving the round for every score to beat"):
        ahead = advice.prospects(position, position.open_tiles)
    ranking = [] if roll is None else advice.options(position, roll)
    if ranking:
        following = position.after(ranking[0].move)
        upcoming = advice.next_roll(following)
        order = f"Shut {words.move(position.rules, ranking[0].move)}"
        _answer(order, _figures(ranking[0].prospects), _then(upcoming))
        _actions(visit, order, following)
    elif upcoming := advice.next_roll(position) if roll is None else None:
        _answer(f"Roll {dice_in_words(upcoming.dice)}", _figures(ahead), _risk(upcoming))
        _actions(visit, "Tap your roll above", None)
    else:
        ending = "The box is shut!" if roll is None else f"No move for {figures.roll(roll)}"
        score, following = position.rules.score(position.open_tiles), position.next_turn()
        _answer(ending, f"The turn ends with a score of <strong>{score:,}</strong>.")
        _actions(visit, "Next player" if following.scores else "New turn", following)
    if ranking[1:]:
        _other_moves(visit, ranking[1:])
    if upcoming and not _is_short(upcoming.fatal_rolls) and not upcoming.is_hopeless:
        with st.expander("The rolls that would end the turn"):
            st.text(figures.rolls(upcoming.fatal_rolls))


def _answer(heading: str, *lines: str) -> None:
    paragraphs = "".join(f"<p>{line}</p>" for line in lines)
    st.html(f'<div class="study-answer" role="status"><h2>{heading}</h2>{paragraphs}</div>')


def _actions(visit: Visit, label: str, following: Position | None) -> None:
    """All three buttons always show, so that a second tap never lands on another one."""
    position = visit.position
    full = replace(position, open_tiles=position.rules.tiles, roll=None)
    with st.container(key="actions", horizontal=True, gap="xsmall"):
        st.button(
            label,
            key="apply",
            type="primary",
            disabled=not following,
            on_click=visit.go,
            args=[following or position],
        )
        st.button("Undo", key="undo", disabled=not visit.earlier, on_click=visit.undo)
        st.button("Open all", key="open_all", disabled=position == full, on_click=visit.go, args=[full])


def _other_moves(visit: Visit, others: list[advice.Option]) -> None:
    st.html('<p class="study-prompt">Other moves, best first</p>')
    for option in others:
        move = words.move(visit.position.rules, option.move)
        with st.container(
            key=f"option-{spaced(option.move)}", horizontal=True, wrap=False, vertical_alignment="center"
        ):
            after = visit.position.after(option.move)
            st.button(f"Shut {move}", key=f"shut-{spaced(option.move)}", on_click=visit.go, args=[after])
            tie = "<strong>Just as good.</strong> " * option.as_good_as_best
            st.html(f'<p class="study-option">{tie}{_figures(option.prospects)}</p>')


def _figures(prospects: advice.Prospects) -> str:
    named = {
        "Mean score": figures.mean(prospects.mean_score),
        "Chance to shut": figures.percent(prospects.shut_chance),
    }
    if prospects.win_chance is not None:
        named = {"Chance to win": figures.percent(prospects.win_chance), **named}
    return " ".join(f"<span>{name} <strong>{figure}</strong></span>" for name, figure in named.items())


def _then(upcoming: advice.NextRoll | None) -> str:
    if upcoming is None:
        return "That shuts the box!"
    return f"Then roll <strong>{dice_in_words(upcoming.dice)}</strong>. {_risk(upcoming)}"


def _risk(upcoming: advice.NextRoll) -> str:
    if not upcoming.fatal_rolls:
        return "No roll can end the turn."
    if upcoming.is_hopeless:
        return "Any roll would end the turn."
    chance = figures.percent(upcoming.risk)
    if _is_short(upcoming.fatal_rolls):
        return f"A roll of {figures.rolls(upcoming.fatal_rolls)} would end the turn ({chance})."
    return f"The chance that it ends the turn is {chance}."


def _is_short(rolls: list[Roll]) -> bool:
    return sum(len(roll) for roll in rolls if isinstance(roll, tuple)) <= _ROLLS_IN_A_SENTENCE


def _goal(visit: Visit) -> None:
    position, sizes = visit.position, table_sizes(visit.position.rules)
    goals = {goal: label for goal, label in CHOICES["hint_goal"].items() if goal != "win" or sizes}
    st.pills(
        "Play for",
        list(goals),
        format_func=goals.__getitem__,
        required=True,
        key=set_control("goal", position.goal),
        on_change=_change_goal,
        args=[visit, "goal"],
    )
    if not sizes:
        st.caption("Playing to win the round is too costly to work out under these rules.")
    if position.goal != "win":
        return
    with st.container(horizontal=True):
        st.selectbox(
            "Players in the round",
            sizes,
            filter_mode=None,
            key=set_control("players", position.players),
            on_change=_change_goal,
            args=[visit, "players"],
        )
        st.text_input(
            "Scores already made",
            placeholder="None yet, or such as 12, 7",
            max_chars=_LONGEST_SCORES,
            key=set_control("scores", ", ".join(map(str, position.scores))),
            on_change=_change_goal,
            args=[visit, "scores"],
        )
    if error := st.session_state.pop("round.refusal", None):
        refuse("The round was not changed.", error)
    st.caption(
        f"You are player {len(position.scores) + 1} of {position.players}. A tie counts as a share of a win."
    )


def _change_goal(visit: Visit, name: str) -> None:
    value = st.session_state[name]
    try:
        if name == "scores":
            value = parse_numbers(value, "the scores")
        visit.go(replace(visit.position, **{name: value}))
    except ShutboxError as error:
        st.session_state["round.refusal"] = error
