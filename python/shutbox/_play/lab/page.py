"""The handler of the Lab's page, which `board/study/lab.js` draws. `run.py` answers for the games."""

from msgspec import Struct
from msgspec.structs import replace

from shutbox._base.errors import ShutboxError
from shutbox._play.actions import Change
from shutbox._play.channel import handler
from shutbox._play.lab.downloads import Download, downloads
from shutbox._play.lab.experiment import (
    Experiment,
    Result,
    new_seed,
    read_experiment,
    read_result_field,
    write_experiment,
)
from shutbox._play.lab.grade import GradeView, grade_view
from shutbox._play.lab.preferences import Builder, Edit, builder, edited
from shutbox._play.lab.unusual import UnusualView, unusual_view
from shutbox._play.rule_edits import rules_changed
from shutbox._play.study.choosing import RulesLink
from shutbox._play.study.link import rules_link
from shutbox._play.study.messages import StudyReply, StudyRequest, rules_form
from shutbox._play.words import reason


class NewDice(Struct, tag="new_dice"):
    pass


class LabView(Struct):
    builder: Builder
    grade: GradeView
    run_link: str
    """The rules, strategy and seed. A run lasts for as long as this stays the same."""
    play_link: str
    """For Play, to start a match against the strategy."""
    seed: str
    unusual: UnusualView
    downloads: list[Download]


@handler(StudyRequest[RulesLink, Change | Edit | NewDice])
def answer(request: StudyRequest[RulesLink, Change | Edit | NewDice]) -> StudyReply[RulesLink, LabView]:
    experiment, refused = read_experiment(request.state.link), ""
    try:
        experiment = _changed(experiment, request.action)
    except ShutboxError as error:
        refused = reason(error)
    rules, strategy = experiment.rules, experiment.strategy
    view = LabView(
        builder=builder(rules, strategy),
        grade=grade_view(rules, strategy),
        run_link=write_experiment(replace(experiment, result=Result())),
        play_link=f"{rules_link(rules)}&against={strategy}",
        seed=str(experiment.seed),
        unusual=unusual_view(experiment),
        downloads=downloads(),
    )
    return StudyReply(RulesLink(write_experiment(experiment)), rules_form(rules), view, refused)


def _changed(experiment: Experiment, action: Change | Edit | NewDice | None) -> Experiment:
    match action:
        case Edit():
            return replace(experiment, strategy=edited(experiment.strategy, action))
        case NewDice():
            return replace(experiment, seed=new_seed())
        case Change(name, value) if name in Result.__struct_fields__:
            read = read_result_field(name, "" if value is None else str(value).strip())
            return replace(experiment, result=replace(experiment.result, **{name: read}))
        case Change(name, value):
            return replace(experiment, rules=rules_changed(experiment.rules, name, value))
    return experiment
