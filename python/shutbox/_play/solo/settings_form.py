"""The controls of the Settings panel. Only those that apply to the chosen mode are included."""

from shutbox._play.checks import LONGEST_NAME
from shutbox._play.computers import Bot, levels, player_of
from shutbox._play.forms import Control, Limits, match_controls, options, rules_controls
from shutbox._play.goals import playing_to_win
from shutbox._play.solo.settings import CHOICES, FEWEST_PEOPLE, MOST_PEOPLE, Settings


def settings_form(settings: Settings) -> list[Control]:
    mode, terms = settings.mode, settings.terms
    goal, why_not = playing_to_win(terms, len(settings.setup.contestants))
    cannot_win = goal == "score"
    has_computers = any(one.player for one in settings.setup.contestants)

    def chosen(name: str, label: str, disabled: object = None) -> Control:
        return Control(name, label, "segments", getattr(settings, name), options(CHOICES[name], disabled))

    def switch(name: str, label: str) -> Control:
        return Control(name, label, "switch", getattr(settings, name))

    boxes, house_rules, sentences = rules_controls(terms.rules, terms.box_order)
    single_die = Control("single_die", "One-die rule", "switch", settings.has_single_die)
    controls = [boxes, house_rules, single_die, chosen("mode", "Mode")]
    if mode == "people":
        limits = Limits(FEWEST_PEOPLE, MOST_PEOPLE, LONGEST_NAME)
        controls.append(Control("people", "Players", "names", settings.people, limits=limits))
    if mode != "solo":
        controls.append(
            chosen("computers" if mode == "computer" else "computers_with_people", "Computer players")
        )
        controls += [_level(settings.level, cannot_win)] if has_computers else []
        controls += match_controls(terms)
    controls += [
        switch("own_dice", "Our own dice"),
        chosen("hint_goal", "Hint plays for", cannot_win and "win"),
    ]

    notes = []
    if why_not and (settings.hint_goal == "win" or (has_computers and settings.level == "to-win")):
        notes.append(why_not)
    if mode != "solo" and terms.points_limit:
        reached = "The match ends when a player's" if terms.lowest_total else "A player is out when their"
        notes.append(f"{reached} scores add up to the points limit.")
    rewards_shutting = terms.shut_wins_match or terms.shut_penalty
    if mode != "solo" and rewards_shutting and not terms.ends_only_when_shut:
        notes.append("Hint, Coach and the computer do not count what a shut box does to the match.")
    if settings.own_dice:
        notes.append("Roll real dice and tap in what they show. These games stay out of the statistics.")
    controls += [Control("notes", "", "lines", notes)] if notes else []
    return [*controls, chosen("speed", "Speed"), switch("sound", "Sound"), sentences]


def _level(level: str, cannot_win: bool) -> Control:
    labels = levels()
    if isinstance(bot := player_of(level), Bot) and bot.is_missing:
        labels[level] = f"{bot.name} is missing: Expert plays"
    return Control("level", "Computer level", "menu", level, options(labels, cannot_win and "to-win"))
