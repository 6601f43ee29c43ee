"""What Practice teaches a simulated learner, beside what the questions of release 1.2.0 teach it.

The learner chooses at random, except that it plays the best choice in a position that it was asked about.
So it learns no rule of thumb. Its loss a game against perfect play is computed exactly, on the Classic box.
"""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import count, islice
from random import Random
from statistics import fmean, stdev
from typing import Any

from shutbox import Game, Rules, State, evaluate, review, solve
from shutbox._play.practice.progress import PracticeRecord, Progress, choices_in
from shutbox._play.practice.quiz import count_answer, next_question
from shutbox._play.problems import Problem, losses
from shutbox._play.study.survey import kept_survey

RULES = Rules()
LEARNERS = 40
MILESTONES = (50, 200)
QUESTIONS_A_DAY = 25
QUESTIONS_A_GAME = 10


class Learner:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self._known: dict[object, Any] = {}

    def learn(self, problem: Problem) -> None:
        self._known[problem.open_tiles, choices_in(RULES, problem)] = next(iter(losses(RULES, problem)))

    def options(self, problem: Problem) -> list[Any]:
        """What it picks from, with equal chances."""
        choices = choices_in(RULES, problem)
        known = self._known.get((problem.open_tiles, choices))
        return [known] if known else list(choices)

    def choose_tiles(self, state: State) -> dict[Any, float]:
        options = self.options(Problem(state.open_tiles, state.roll))
        return dict.fromkeys(options, 1 / len(options))

    choose_dice = choose_tiles

    def loss(self) -> float:
        return evaluate(self, RULES).mean_score - solve(RULES).value()

    def play(self) -> Game:
        game = Game(RULES, seed=self.random.getrandbits(32))
        while not game.is_over:
            choice = self.random.choice(self.options(Problem(game.state.open_tiles, game.state.roll)))
            if game.state.roll is None:
                game.roll(choice)
            else:
                game.shut(choice)
        return game


def release_1_2(learner: Learner) -> Iterator[Problem]:
    """The exceptions to the simple rule, the costlier the likelier, and none again until all are asked."""
    while True:
        left = list(kept_survey(RULES).exceptions)
        while left:
            (drawn,) = learner.random.choices(left, [one.cost for one in left])
            left.remove(drawn)
            yield Problem(drawn.open_tiles, drawn.roll)


def practice(learner: Learner, plays: bool = False) -> Iterator[Problem]:
    record, progress = PracticeRecord(), Progress(seed=learner.random.getrandbits(30))
    record.keep(RULES, progress)
    for number in count():
        if plays and number % QUESTIONS_A_GAME == 0:
            record.note_mistakes(RULES, review(learner.play()).decisions)
        today = date(2000, 1, 1) + timedelta(number // QUESTIONS_A_DAY)
        asked = next_question(RULES, progress, today)
        assert asked
        count_answer(RULES, progress, asked, learner.random.choice(learner.options(asked.problem)), today)
        record.keep(RULES, progress)
        yield asked.problem


def losses_after(questions: Callable[[Learner], Iterator[Problem]], seed: int) -> list[float]:
    """One learner's loss a game at each milestone."""
    learner, found = Learner(seed), []
    for number, problem in enumerate(islice(questions(learner), MILESTONES[-1]), start=1):
        learner.learn(problem)
        if number in MILESTONES:
            found.append(learner.loss())
    return found


def main() -> None:
    print(f"Points lost a game: {Learner(0).loss():.2f} at first. Then the mean of {LEARNERS} learners:")
    for name, questions in {
        "1.2.0": release_1_2,
        "Practice alone": practice,
        f"Practice, and a game every {QUESTIONS_A_GAME} questions": lambda one: practice(one, plays=True),
    }.items():
        by_milestone = zip(*(losses_after(questions, seed) for seed in range(LEARNERS)), strict=True)
        figures = (
            f"{fmean(lost):.2f} ± {stdev(lost) / LEARNERS**0.5:.2f} after {number}"
            for number, lost in zip(MILESTONES, by_milestone, strict=True)
        )
        print(f"{name:<42}", *figures, sep="   ")


if __name__ == "__main__":
    main()
