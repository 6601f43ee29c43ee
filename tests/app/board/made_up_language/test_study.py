"""The Adviser, Practice, Rules and Odds."""

from support.study_browser import follow

from shutbox import Game, Rules, review
from shutbox._play.practice.progress import STEP_NAMES, Progress
from shutbox._play.solo.document import write_save
from shutbox._play.solo.save import Save


def test_adviser(visit):
    with visit("adviser?tiles=9") as screen:
        screen.sees("Tap your roll")
        for query in (
            "open=1-5+8&roll=8&players=3&scores=12",
            "open=2+9&roll=5&players=2&scores=11",
            "open=none",
            "tiles=10&rows=2&roll=12&scoring=front-double&first_tile=2&unlucky=7&max_tiles=5",
            "dice=3&matching=either&open=2+9",
            "open=1-3&box=thai&one_die=optional&roll=5",
            "tiles=12&scoring=digits&targets=sum+product&one_die_when=5&shut_wins=yes",
            "players=%D1%8F",
        ):
            follow(screen.page, query)
            screen.read()
        for query in (
            "open=1-4+6&roll=7&players=2&scores=8&compare=1%2B6&with=3%2B4",
            "box=thai&roll=2+3&goal=shut&compare=2&with=5",
            "open=1+2&compare=1&with=2",
        ):
            follow(screen.page, query)
            screen.sees("Better")


def test_practice(visit):
    with visit("practice?tiles=9") as screen:
        screen.sees("Play for the lowest score.")
        answers = screen.page.locator(".answers button")
        for step in STEP_NAMES:
            save = Save.new()
            save.practice.keep(Rules(), Progress(step=step))
            screen.load(write_save(save))
            follow(screen.page, "tiles=9")
            screen.read()
            answers.first.click()
            screen.sees("Next question")
        screen.press("Why?")
        screen.sees("Better")
        screen.page.keyboard.press("Escape")
        save.practice.note_mistakes(Rules(), review(Game.from_text("4:1+3 2:2 2")).decisions)
        screen.load(write_save(save))
        follow(screen.page, "tiles=9")
        screen.sees("From your own games")
        answers.first.click()
        screen.sees("Next question")
        follow(screen.page, "tiles=3")  # It offers the mistake under the other rules.
        screen.read()


def test_rules_and_paper(visit):
    with visit("rules?tiles=9") as screen:
        screen.sees("How to play")
        follow(screen.page, "box=two-rows")
        screen.read()
        screen.page.evaluate("() => { print = () => { window.printed = true; }; }")
        for label in ("Print a box and score sheet", "Print a record sheet", "Print a worksheet and key"):
            screen.press(label)
            screen.page.wait_for_function("() => window.printed && delete window.printed")
            screen.read()


def test_odds(visit):
    save = Save.new()
    save.statistics.record_turn(Rules(), 12)
    with visit("odds?tiles=9") as screen:
        screen.sees("Show as a table")
        screen.load(write_save(save))
        screen.fill("How good is my score?", "7")
        screen.sees("Worse than my score")
        screen.sees("My games")
        for question, last in [
            ("Which first roll is best?", "Best move"),
            ("How do turns end?", "Tiles left open"),
            ("How much does strategy matter?", "Any move"),
            ("What if there are more or fewer tiles?", "The named boxes, each"),
            ("What does a house rule change?", "Share of games"),
            ("Is it better to go first or last?", "Seat, in order of play"),
            ("Who will win the match?", "Rounds left"),
        ]:
            screen.press(question)
            screen.sees(last)
