"""A class as a teacher and pupils meet it: lessons, a shared tablet, and a second computer."""

import re

from playwright.sync_api import expect
from support.devices import DESKTOP, MARKUP, violations
from support.paper import printed

from shutbox import Game, review


def new_class(server, device, turns):
    teacher = device(f"{server.url}/together", DESKTOP).come_in("Ms Lee", "Create a class")
    teacher.root.get_by_label("Turns").select_option(label=str(turns))
    return teacher


def play_first_turn(pupil):
    pupil.page.wait_for_function("table.to_play === table.you")
    pupil.play_turn()


def test_a_class_plays_and_its_csv_agrees_with_review(server, device, axe_source):
    teacher = new_class(server, device, turns=2)
    teacher.root.get_by_label("The same dice for all").check()
    pupils = [device(teacher.page.url).come_in(name, "Join") for name in ("=Zoë", MARKUP)]
    teacher.button("Start").click()
    for finished, pupil in enumerate(pupils):
        teacher.sees(f"{finished} of 2 finished")
        expect(teacher.button("Download CSV")).to_be_hidden()
        play_first_turn(pupil)
        pupil.reaches(pupil.begin_a_move() + 1)
        pupil.play_turn()
    pupils[0].sees("2 of 2 finished")
    _, rows = teacher.download("Download CSV")
    assert [row["Name"] for row in rows] == ["'=Zoë", "'=Zoë", MARKUP, MARKUP]
    turns = [review(Game.from_text(row["Game"])) for row in rows]
    for row, turn in zip(rows, turns, strict=True):
        figures = (int(row["Score"]), float(row["Luck"]), float(row["Points lost"]))
        assert figures == (turn.score, round(turn.luck, 2), round(turn.cost, 2))
    mean = (turns[0].score + turns[1].score) / 2
    ranks = teacher.root.get_by_role("table", name="Mean score").get_by_role("row")
    expect(ranks).to_have_text([f"1=Zoë{mean:.1f}", f"1{MARKUP}{mean:.1f}"])
    assert violations(teacher, axe_source) == []
    teacher.button("Hide names").click()
    expect(ranks).to_have_text([f"1A pupil{mean:.1f}"] * 2)
    expect(teacher.root.get_by_role("region", name="The class's results")).not_to_contain_text("Zoë")


def test_two_lessons_on_a_shared_tablet_are_kept_and_go_to_another_computer(server, device, axe_source):
    teacher = new_class(server, device, turns=1)
    teacher.root.get_by_label("The class's title").fill("Year 7")
    teacher.root.get_by_label("The class's title").blur()
    link, code = teacher.page.url, teacher.table["code"]
    tablet = device(link).come_in("Ann", "Join")
    teacher.button("Start").click()
    play_first_turn(tablet)
    teacher.sees("1 of 1 finished")

    tablet.page.goto(f"{server.url}/together")
    tablet.root.get_by_label("Table code").fill(code)
    tablet.come_in("Bob", "Join")
    teacher.button("Play again").click()
    play_first_turn(tablet)
    tablet.button("Not you?").click()
    expect(tablet.root.get_by_role("button", name="Continue as")).to_have_text(
        ["Continue as Bob", "Continue as Ann"]
    )
    tablet.page.goto(link)
    tablet.button("Continue as Ann").click()
    play_first_turn(tablet)
    teacher.sees("2 of 2 finished")

    teacher.button("Class").click()
    teacher.button("Teacher's key").click()
    expect(teacher.root.get_by_label("Your key")).to_be_hidden()
    teacher.button("Show the key").click()
    key = teacher.root.get_by_label("Your key").input_value()
    home = device(f"{server.url}/together")
    home.unfold("I have a teacher's key")
    home.root.get_by_label("Teacher's key").fill(key.lower())
    home.button("Open").click()
    home.button("Lessons").click()
    home.unfold("Points lost to choices, by pupil")
    progress = home.root.get_by_role("group", name="Points lost, by lesson")
    expect(progress.get_by_role("row", name="Bob").get_by_role("cell")).to_have_text(
        ["\N{EN DASH}", re.compile(r"^\d+\.\d\d$")]
    )
    assert violations(home, axe_source) == []
    name, rows = home.download("Download all lessons")
    assert name == f"Year-7-all-lessons-{rows[0]['Date']}.csv"
    assert [(row["Lesson"], row["Name"]) for row in rows] == [("1", "Ann"), ("2", "Ann"), ("2", "Bob")]
    home.button("Open lesson 1").click()
    home.sees("1 of 1 finished")
    home.button("Lessons").click()
    home.button("Delete lesson 1").click()
    home.confirm("Delete the lesson")
    expect(home.root.get_by_role("dialog", name="Lessons").get_by_role("heading", level=3)).to_have_count(1)
    home.page.goto(f"{server.url}/together")
    expect(home.root.get_by_role("button", name=re.compile("^Year 7 .*20"))).to_be_visible()


def test_the_teacher_lets_in_a_latecomer_and_a_pupil_on_a_new_device_and_renames(server, device):
    teacher = new_class(server, device, turns=2)
    ann = device(teacher.page.url).come_in("Ann", "Join")
    teacher.button("Start").click()
    play_first_turn(ann)
    ann.page.close()
    late = device(teacher.page.url).come_in("Latecomer", "Join")
    late.sees("You are waiting for a seat")
    teacher.button("Let them in").click()
    expect(late.button("Roll")).to_be_visible()
    again = device(teacher.page.url).come_back("ann")
    teacher.button("Let them back in").click()
    expect(again.button("Next turn")).to_be_visible()

    teacher.button("Class").click()
    teacher.button("Manage Ann").click()
    expect(teacher.button("Make the host")).to_have_count(0)
    teacher.button("Rename").click()
    teacher.root.get_by_label("New name").fill("Annie")
    teacher.page.keyboard.press("Enter")
    expect(teacher.button("Manage Annie")).to_be_visible()


def test_the_commonest_mistakes_print_as_a_worksheet_and_a_key(server, device):
    teacher = new_class(server, device, turns=20)
    pupil = device(teacher.page.url).come_in("Ann", "Join")
    teacher.button("Start").click()
    pupil.page.wait_for_function("table.match")
    while not teacher.button("Print as a worksheet").is_visible():
        pupil.reaches(pupil.begin_a_move(choice=-1) + 1)
    teacher.page.evaluate("() => { window.print = () => { window.isPrinting = true; }; }")
    teacher.button("Print as a worksheet").click()
    teacher.page.wait_for_function("window.isPrinting")
    (questions, _), (key, _) = printed(teacher.page)
    assert "loses" in key
    assert "loses" not in questions


def test_the_projector_follows_the_lesson_through_a_double_tap_and_opened_lessons(server, proxy_to, device):
    network = proxy_to(server)
    teacher = new_class(network, device, turns=1)
    link = teacher.page.url.replace(network.url, server.url)
    ann, bob = (device(link).come_in(name, "Join") for name in ("Ann", "Bob"))
    teacher.button("Start").click()
    for pupil in (ann, bob):
        play_first_turn(pupil)
    teacher.sees("2 of 2 finished")
    network.lag = 0.2
    teacher.button("Play again").dblclick()
    play_first_turn(ann)
    network.lag = 0
    teacher.button("Lessons").click()
    expect(teacher.button("Open lesson 2")).to_be_visible()
    assert "already started" not in teacher.root.inner_text()

    teacher.button("Open lesson 2").click()
    expect(teacher.root.get_by_role("dialog")).to_be_hidden()
    play_first_turn(bob)
    teacher.sees("2 of 2 finished")
    teacher.button("Lessons").click()
    teacher.button("Open lesson 1").click()
    teacher.button("Lessons").click()
    teacher.button("Delete lesson 1").click()
    teacher.confirm("Delete the lesson")
    teacher.sees(re.compile("Lesson 2, .* has ended"))


def test_signing_out_shows_no_key_and_leaves_no_way_in_however_often_the_key_was_typed(server, device):
    teacher = new_class(server, device, turns=1)
    link = teacher.page.url
    teacher.button("Teacher's key").click()
    teacher.button("Show the key").click()
    key = teacher.root.get_by_label("Your key").input_value()
    teacher.page.goto(link)
    teacher.unfold("I have a teacher's key")
    teacher.root.get_by_label("Teacher's key").fill(key)
    teacher.button("Open").click()
    teacher.page.wait_for_function("window.table")
    teacher.page.goto(link)
    teacher.button("Continue as Ms Lee").click()
    teacher.button("Teacher's key").click()
    teacher.button("Sign out here").click()
    teacher.confirm("Sign out")
    teacher.sees("Play together")
    teacher.page.goto(link)
    teacher.sees("Join Ms Lee's class")
    expect(teacher.button("Continue as Ms Lee")).to_have_count(0)
