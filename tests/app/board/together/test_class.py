"""A class as a teacher and pupils meet it. What the server decides is tested in `tests/play/tables`."""

import re

from playwright.sync_api import expect
from support.club import play
from support.devices import DESKTOP, MARKUP, violations
from support.paper import printed


def new_class(server, device, turns=1):
    teacher = device(f"{server.url}/together", DESKTOP).create_class()
    teacher.root.get_by_label("Turns").select_option(label=str(turns))
    return teacher


def press(teacher, button, stage):
    teacher.button(button).click()
    teacher.page.wait_for_function("stage => table.stage === stage", arg=stage)


def finish(*pupils):
    for pupil in pupils:
        pupil.enter()
    play(pupils, choice=-1)


def test_the_projector_shows_the_results_and_the_teacher_mends_them(server, device, guest, axe_source):
    teacher = new_class(server, device, turns=4)
    teacher.root.get_by_label("The same dice for all").check()
    teacher.root.get_by_label("The class's title").fill("Year 7")
    teacher.root.get_by_label("The class's title").blur()
    pupils = [guest(teacher, name) for name in ("=Zoë", MARKUP)]
    press(teacher, "Start", "playing")
    finish(*pupils)
    teacher.sees("2 of 2 finished")
    teacher.sees("Classic; 4 turns on the same dice")
    expect(teacher.button("Download CSV")).to_be_hidden()
    press(teacher, "End the lesson", "over")
    name, rows = teacher.download("Download CSV")
    assert name == f"Year-7-lesson-1-{rows[0]['Date']}.csv"
    assert [row["Name"] for row in rows] == ["'=Zoë"] * 4 + [MARKUP] * 4
    mean = sum(int(row["Score"]) for row in rows) / 8
    ranks = teacher.root.get_by_role("table", name="Average score").get_by_role("row")
    expect(ranks).to_have_text([f"1=Zoë{mean:.1f}", f"1{MARKUP}{mean:.1f}"])
    expect(teacher.root.get_by_role("link", name="Is that unusual?")).to_have_attribute(
        "href", re.compile(r"^lab\?tiles=1-9&games=8&")
    )
    assert violations(teacher, axe_source) == []

    teacher.page.evaluate("() => { window.print = () => { window.isPrinting = true; }; }")
    teacher.button("Print as a worksheet").click()
    teacher.page.wait_for_function("window.isPrinting")
    (questions, _), (key, _) = printed(teacher.page)
    assert ("loses" in questions, "loses" in key) == (False, True)

    press(teacher, "Play again", "playing")
    finish(pupils[0])
    teacher.button("Lessons").click()
    expect(teacher.button("Remove lesson 2")).to_have_count(0)
    teacher.button("Move a turn in lesson 2").click()
    teacher.root.get_by_label("Which turn?").select_option(index=4)
    teacher.root.get_by_label("Who really played it?").select_option(label=MARKUP)
    teacher.button("Move the turn").click()
    teacher.sees("0 of 2 finished")
    teacher.unfold("Points lost to choices, by pupil")
    progress = teacher.root.get_by_role("region", name="Points lost, by lesson")
    expect(progress.get_by_role("row", name=MARKUP).get_by_role("cell")).to_have_text(
        [re.compile(r"^\d+\.\d\d$")] * 2
    )
    assert violations(teacher, axe_source) == []
    assert teacher.download("Download all lessons")[0].startswith("Year-7-all-lessons-")
    teacher.button("Open lesson 1").click()
    teacher.sees("2 of 2 finished")
    teacher.button("Hide names").click()
    expect(ranks).to_have_text([f"1A pupil{mean:.1f}"] * 2)
    guest(teacher, "Latecomer")
    teacher.sees("1 pupil is waiting")
    assert not re.search("Zoë|Latecomer", teacher.root.inner_text())

    teacher.button("Lessons").click()
    teacher.button("Remove lesson 1").click()
    teacher.sees("0 of 2 finished")
    teacher.page.keyboard.press("Escape")
    teacher.sees("Lesson 1 has been removed")
    teacher.button("Bring back").click()
    expect(teacher.button("Bring back")).to_have_count(0)
    teacher.button("Lessons").click()
    teacher.button("Remove lesson 1").click()
    teacher.button("Erase now").click()
    teacher.confirm("Erase")
    expect(teacher.button("Erase now")).to_have_count(0)
    expect(teacher.root.get_by_role("dialog", name="Lessons").get_by_role("heading", level=3)).to_have_count(
        1
    )


def test_a_shared_tablet_asks_who_is_there(server, device):
    teacher = new_class(server, device)
    code, home = teacher.table["code"], f"{server.url}/together"
    tablet = device(home).come_in("amy", "Create a table")
    name, choices = (
        tablet.root.get_by_label("your name"),
        tablet.root.get_by_role("button", name="Continue as"),
    )

    def join_with_the_name_that_is_filled_in():
        tablet.page.goto(home)
        expect(name).to_have_value("amy")
        tablet.root.get_by_label("Table code").fill(code)
        tablet.button("Join").click()
        tablet.sees("Join Ms Lee's class")
        expect(name).to_have_value("")

    join_with_the_name_that_is_filled_in()
    tablet.come_in("amy", "Join")
    join_with_the_name_that_is_filled_in()
    name.fill("Amy")
    tablet.button("Join").click()
    tablet.sees("Someone with that name has used this device")
    for newcomer in ("Amy B", "Cy"):
        tablet.come_in(newcomer, "Join").sees("You have no seat yet")
        tablet.button(f"Not {newcomer}?").click()
        expect(name).to_have_value("")
    teacher.sees("Amy B and Cy are waiting")
    teacher.button("Let them in").click()
    teacher.button("Manage amy").click()
    teacher.button("Rename").click()
    teacher.root.get_by_label("New name").fill("Amy A")
    teacher.page.keyboard.press("Enter")
    teacher.button("Manage Cy").click()
    teacher.button("Merge with another pupil").click()
    teacher.button("Amy B").click()
    teacher.confirm("Merge")
    press(teacher, "Start", "playing")
    teacher.sees("0 of 2 finished")

    join_with_the_name_that_is_filled_in()
    expect(choices).to_have_text(["Continue as Amy B", "Continue as Amy A"])
    tablet.button("Continue as Amy A").click()
    tablet.page.wait_for_function("window.table?.match")
    tablet.page.reload()
    tablet.page.wait_for_function("window.table?.match")
    tablet.play_turn()
    teacher.button("End the lesson").click()
    teacher.confirm("End the lesson")
    tablet.sees("1 of 2 finished")
    press(teacher, "Play again", "playing")
    tablet.sees("Who is there?")
    teacher.button("End the lesson").click()
    teacher.confirm("End the lesson")
    teacher.button("Lessons").click()
    teacher.button("Open lesson 1").click()
    press(teacher, "Reopen the lesson", "playing")
    tablet.button("Continue as Amy A").click()
    tablet.sees("You have finished.")
    tablet.button("Not Amy A?").click()

    tablet.page.clock.install()
    tablet.button("Continue as Amy B").click()
    expect(tablet.button("Roll")).to_be_visible()
    tablet.page.clock.fast_forward("21:00")
    tablet.sees("Who is there?")


def test_a_teacher_who_loses_the_browsers_storage_opens_all_their_classes_with_one_key(
    server, device, axe_source
):
    home = f"{server.url}/together"
    teacher = device(home, DESKTOP)
    teacher.root.get_by_label("Your name").fill("Ms Lee")
    teacher.button("Create a class").click()
    teacher.sees("Keep your teacher's key")
    assert violations(teacher, axe_source) == []
    teacher.page.reload()
    teacher.keep_key()
    first_key = teacher.key
    assert teacher.page.evaluate("window.askedToPersist")
    teacher.button("Other tables").click()
    teacher.root.get_by_label("Your name").fill("Mrs Lee")
    teacher.button("Create a class").click()
    teacher.button("Yes, I am Ms Lee").click()
    teacher.button("Remove the class").click()
    teacher.confirm("Remove the class")
    teacher.sees("This class has been removed")

    teacher.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    teacher.page.goto(home)
    teacher.use_key(first_key.lower())
    teacher.sees("Your key opens the 2 classes")
    teacher.root.get_by_role("button", name="Mrs Lee's class Removed").click()
    teacher.button("Continue as Mrs Lee").click()
    teacher.button("Bring back").click()
    teacher.button("Teacher's key").click()
    expect(teacher.root.get_by_text(first_key)).to_be_hidden()
    teacher.button("Make a new key").click()
    teacher.confirm("Make a new key")
    teacher.keep_key()
    link = teacher.page.url
    teacher.button("Teacher's key").click()
    teacher.button("Sign out here").click()
    teacher.confirm("Sign out")
    teacher.use_key(first_key)
    teacher.sees("That key opens no class here")
    expect(teacher.root.get_by_text("Go back to")).to_have_count(0)
    teacher.page.goto(link)
    teacher.sees("Join Mrs Lee's class")
    expect(teacher.root.get_by_role("button", name="Continue as")).to_have_count(0)


def test_what_a_teacher_does_during_a_break_is_done_or_reported(server, proxy_to, device, guest):
    network = proxy_to(server)
    teacher = new_class(network, device)
    link, pupil = teacher.page.url, guest(teacher, "Ann")
    laptop = guest(teacher, None, "".join(teacher.key.split()[2:]))
    press(teacher, "Start", "playing")
    finish(pupil)
    teacher.sees("1 of 1 finished")

    network.cut()
    teacher.button("End the lesson").click()
    laptop.do("change", name="locked", value=True)
    teacher.page.goto(f"{server.url}/_stcore/health")  # The page is closed before it has an answer.
    network.mend()
    teacher.page.goto(link)
    teacher.button("Continue as Ms Lee").click()
    teacher.sees("The lesson has ended.")

    network.lag = 0.2
    teacher.button("Reopen the lesson").dblclick()
    expect(teacher.button("End the lesson")).to_be_visible()
    network.lag = 0
    network.cut()
    teacher.button("End the lesson").click()
    laptop.enter()
    for action in ("end_lesson", "new_game"):
        laptop.do(action)
    network.mend()
    teacher.sees("has not been done. Another game had been started")
    assert teacher.table["stage"] == "playing"
    assert "End it first" not in teacher.root.inner_text()
