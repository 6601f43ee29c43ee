"""The handler of the Rules and strategy page, which `board/study/strategy.js` draws."""

from msgspec import Struct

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
    rules: tuple[str, ...]
    """The rules chosen, a sentence or two for each."""
    headline: tuple[HeadlineFigure, ...]
    card: StrategyCard
    paper_box: PaperBox
    record_sheet: RecordSheet
    worksheet: Worksheet
    house_rules: list[tuple[str, str]]
    """The heading of each, and how people play it."""


@handler(StudyRequest[RulesLink, Change])
def answer(request: StudyRequest[RulesLink, Change]) -> StudyReply[RulesLink, StrategyView]:
    rules, refused = chosen_rules(request)
    view = StrategyView(
        rules=rule_sentences(rules),
        headline=headline(rules),
        card=strategy_card(rules),
        paper_box=paper_box(rules),
        record_sheet=record_sheet(rules),
        worksheet=worksheet(rules, typical_problems(rules)),
        house_rules=[(_(each.custom[0]), _(each.custom[1])) for each in FIELD_WORDS.values() if each.custom],
    )
    return StudyReply(RulesLink(rules_link(rules)), rules_form(rules), view, refused)
