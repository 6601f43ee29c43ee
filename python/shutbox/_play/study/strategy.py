"""The handler of the Rules and strategy page, which `board/study/strategy.js` draws."""

from msgspec import Struct

from shutbox import Rules
from shutbox._base.language import _
from shutbox._play.actions import Change
from shutbox._play.channel import handler
from shutbox._play.study.card import StrategyCard, strategy_card
from shutbox._play.study.choosing import RulesLink, chosen_rules
from shutbox._play.study.headline import HeadlineFigure, headline
from shutbox._play.study.link import rules_link
from shutbox._play.study.messages import StudyReply, StudyRequest, rules_form
from shutbox._play.study.paper import PaperBox, RecordSheet, paper_box, record_sheet
from shutbox._play.study.worksheet import Worksheet, typical_problems, worksheet
from shutbox._rules.wording import FIELD_WORDS, rule_sentences


class StrategyView(Struct):
    introduction: str
    rules: tuple[str, ...]
    """The rules chosen, a sentence or two for each."""
    headline: tuple[HeadlineFigure, ...]
    card: StrategyCard
    paper_box: PaperBox
    record_sheet: RecordSheet
    worksheet: Worksheet
    other_names: str
    house_rules: list[tuple[str, str]]
    """The heading of each, and how people play it."""


@handler(StudyRequest[RulesLink, Change])
def answer(request: StudyRequest[RulesLink, Change]) -> StudyReply[RulesLink, StrategyView]:
    rules, refused = chosen_rules(request)
    return StudyReply(RulesLink(rules_link(rules)), rules_form(rules), strategy_view(rules), refused)


def strategy_view(rules: Rules) -> StrategyView:
    return StrategyView(
        introduction=_(
            "Shut the Box is played with dice and a row of numbered tiles, alone or in turns. Every tile "
            "starts open. Roll, shut tiles that add up to your roll, and roll again for as long as you can."
            " Shut them all and you have shut the box. Each player takes one whole turn on a fresh box."
        ),
        rules=rule_sentences(rules),
        headline=headline(rules),
        card=strategy_card(rules),
        paper_box=paper_box(rules),
        record_sheet=record_sheet(rules),
        worksheet=worksheet(rules, typical_problems(rules)),
        other_names=_(
            "The game is also called Canoga, Klackers and Batten Down the Hatches. People play it in "
            "different ways, so agree on these rules before you start. You can set each one under Rules, "
            "above."
        ),
        house_rules=[(_(each.custom[0]), _(each.custom[1])) for each in FIELD_WORDS.values() if each.custom],
    )
