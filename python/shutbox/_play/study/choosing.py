"""Choosing the rules to study: those last used in Play, or others on a page that has only the form."""

from msgspec import Struct

from shutbox import SaveError, ShutboxError
from shutbox._play.actions import Change
from shutbox._play.forms import rules_changed
from shutbox._play.solo.document import read_save
from shutbox._play.study.link import read_link, rules_link
from shutbox._play.study.messages import Reply, Request, handler, reason, rules_form
from shutbox._rules.rules import DEFAULT_RULES


class Link(Struct):
    link: str


@handler(str)
def rules_in_play(save: str) -> Link:
    """The rules of the game in a browser's save. Play explains a save that cannot be read."""
    try:
        return Link(rules_link(read_save(save).match.rules))
    except SaveError:
        return Link(rules_link(DEFAULT_RULES))


@handler(Request[Link, Change])
def answer(request: Request[Link, Change]) -> Reply[Link, None]:
    rules, remark = read_link(request.state.link).rules, ""
    if change := request.action:
        try:
            rules = rules_changed(rules, change.name, change.value)
        except ShutboxError as error:
            remark = reason(error)
    return Reply(Link(rules_link(rules)), rules_form(rules), None, remark)
