"""Choosing the rules to study: those last used in Play, or those that a change to the form gives."""

from msgspec import Struct

from shutbox import Rules, SaveError, ShutboxError
from shutbox._play.actions import Change
from shutbox._play.channel import handler
from shutbox._play.rule_edits import rules_changed
from shutbox._play.solo.document import read_save
from shutbox._play.study.link import read_link, rules_link
from shutbox._play.study.messages import StudyReply, StudyRequest, rules_form
from shutbox._play.words import reason
from shutbox._rules.rules import DEFAULT_RULES


class RulesLink(Struct):
    link: str


@handler(str)
def rules_in_play(save: str) -> RulesLink:
    """The rules of the game in a browser's save. An unreadable save gives the defaults; Play reports it."""
    try:
        return RulesLink(rules_link(read_save(save).match.rules))
    except SaveError:
        return RulesLink(rules_link(DEFAULT_RULES))


@handler(StudyRequest[RulesLink, Change])
def answer(request: StudyRequest[RulesLink, Change]) -> StudyReply[RulesLink, None]:
    """The handler of the rules forms on Odds."""
    rules, refused = chosen_rules(request)
    return StudyReply(RulesLink(rules_link(rules)), rules_form(rules), None, refused)


def chosen_rules(request: StudyRequest[RulesLink, Change]) -> tuple[Rules, str]:
    """The link's rules with the change made or, if it is refused, unchanged and with the reason."""
    rules, change = read_link(request.state.link).rules, request.action
    try:
        return rules_changed(rules, change.name, change.value) if change else rules, ""
    except ShutboxError as error:
        return rules, reason(error)
