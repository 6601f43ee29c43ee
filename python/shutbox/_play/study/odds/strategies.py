"""How much does strategy matter? The built-in players, graded exactly."""

from shutbox._base.language import N_, _
from shutbox._play.lab.grade import exact_scores
from shutbox._play.solutions import tied
from shutbox._play.study.figures import mean, percent
from shutbox._play.study.link import rules_link
from shutbox._play.study.odds.answer import Answer, Asked, Charted, LabLink
from shutbox._play.study.odds.dataset import Column, Dataset
from shutbox._play.study.odds.plot import Axis, column_plot, on_its_side
from shutbox._play.words import means
from shutbox._rules.fields import summary

_PLAYERS = {
    "best": N_("Lowest score"),
    "all-out": N_("All out to shut"),
    "simple": N_("Simple rule"),
    "random": N_("Any move"),
    "most-tiles": N_("Most tiles"),
}


def answer(asked: Asked) -> Answer:
    rules = asked.rules
    chances = {player: exact_scores(rules, player) for player in _PLAYERS}
    dataset = Dataset(
        "strategies",
        _("Strategies"),
        (Column(N_("Strategy")), Column(N_("Mean score"), mean), Column(N_("Chance to shut"), percent)),
        [(_(name), chances[player].mean, chances[player].shut_chance) for player, name in _PLAYERS.items()],
    )
    plots = [
        column_plot(dataset, 1, "bars", _("Each strategy's mean score"), Axis(_("Mean score"))),
        column_plot(
            dataset,
            2,
            "bars",
            _("Each strategy's chance to shut"),
            Axis(_("Chance to shut"), "chance"),
            "second",
        ),
    ]
    return Answer(
        _finding(*(chances[player].mean for player in ("best", "simple", "random"))),
        [
            Charted(dataset, list(map(on_its_side, plots)), summary(rules)),
            _(
                "The first two play perfectly, each for its own goal. The simple rule shuts the fewest "
                "tiles, highest first. The last two pick a move at random, or shut as many tiles as they can."
            ),
            LabLink(_("What does your own habit cost? Try it in the Lab."), rules_link(rules)),
        ],
    )


def _finding(best: float, simple: float, random: float) -> str:
    if tied(best, random):
        return _("Not at all here: even random moves have the best mean score, {mean}.", mean=mean(best))
    best_text, simple_text = mean(best), mean(simple)
    if best_text == simple_text and not tied(best, simple):
        best_text, simple_text = means(best, simple)
    return _(
        "The mean score is {best} with perfect play, {simple} with the simple rule, "
        "and {random} with random moves.",
        best=best_text,
        simple=simple_text,
        random=mean(random),
    )
