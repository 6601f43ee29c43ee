"""Together: a table, and a class as its teacher and a pupil see it. The other people need no browser."""

from contextlib import ExitStack

import pytest
from support.club import SocketClient, play
from support.devices import PLAIN, Device
from websockets.sync.client import connect

from shutbox._play.tables.codes import new_teachers_secret

ANN, BOB, CY = "Ганна", "Богдан", "Кирилл"


@pytest.fixture
def guest(server):
    with ExitStack() as sockets:
        url = f"ws://127.0.0.1:{server.port}/_shutbox/table"
        yield lambda code=None: SocketClient(
            sockets.enter_context(connect(url, proxy=None, max_queue=None)), code
        )


def table_on(screen):
    screen.page.wait_for_function("window.table")
    return screen.page.evaluate("table")


def play_turn(screen):
    device = Device(screen.page)
    while (table := device.table)["match"]["phase"] in ("roll", "pick"):
        device.page.locator(".board[data-busy=false]").wait_for()
        moves = table["match"]["phase"] == "pick" and table["match"]["box"]["choice"]["moves"]
        for key in map(str, moves[-1]) if moves else ["Space"]:
            device.page.keyboard.press(key)
        device.reaches(table["step"] + 1)


def test_a_table(visit, guest):
    with visit("together", before=PLAIN) as screen:
        screen.press("Create a table")
        screen.sees("Type your name first.")
        screen.fill("Your name", ANN, enter=False)
        screen.press("Create a table")
        screen.sees("Waiting for a second player.")
        (bob := guest(table_on(screen)["code"])).enter(BOB)
        screen.press("Manage {name}", name=BOB)
        screen.sees("Make the host")
        screen.close_panel()
        screen.press("Add a computer")
        screen.press("Start")
        screen.sees("Your roll.")
        play_turn(screen)
        screen.read()
        bob.enter()
        screen.press("Table")
        screen.sees("Change seats or rules")
        screen.press("Delete the table")
        screen.sees("Are you sure?")


def test_a_teacher(visit, guest):
    with visit("together", before=PLAIN) as screen:
        screen.fill("Your name", ANN, enter=False)
        screen.press("Create a class")
        screen.sees("Keep your teacher's key")
        screen.press("Save as a file")
        screen.press("Go on to the class")
        screen.sees("Waiting for the first pupil to join.")
        screen.read_panel("Teacher's key")
        pupils = [guest(table_on(screen)["code"]) for _ in range(2)]
        for pupil, name in zip(pupils, (BOB, CY), strict=True):
            pupil.enter(name)
        screen.press("Manage {name}", name=BOB)
        screen.press("Merge with another pupil")
        screen.sees("Which pupil is {name} really?", name=BOB)
        screen.close_panel()
        screen.press("Start")
        screen.sees("The scores appear here as turns end.")
        pupils[0].enter()
        play(pupils[:1], choice=-1)
        screen.sees("Mistakes to discuss")
        screen.read_panel("Class")
        screen.press("End the lesson")
        screen.sees("Are you sure?")
        screen.press("End the lesson")
        screen.sees("Reopen the lesson")
        screen.press("Hide names")
        screen.sees("A pupil")
        screen.press("Show names")
        screen.press("Lessons")
        screen.sees("Download all lessons")
        screen.press("Move a turn in lesson {number}", number="1")
        screen.sees("Which turn?")
        screen.close_panel()
        screen.press("Remove lesson {number}", number="1")
        screen.sees("Bring back")


def test_a_pupil(visit, guest):
    teacher = guest()
    key = new_teachers_secret()
    created = teacher.send("create", kind="class", name=ANN, secret=teacher.secret, teachers_secret=key)
    teacher.code, teacher.secret = created["code"], key
    teacher.enter()
    teacher.do("change", name="turns", value=1)
    with visit(f"together?table={teacher.code}", before=PLAIN) as screen:
        screen.sees("Join {table}", table="")
        screen.fill("Your name", BOB)
        screen.sees("You are in.")
        teacher.do("new_game")
        screen.sees("Your roll.")
        play_turn(screen)
        screen.sees("You have finished.")
        teacher.do("end_lesson")
        screen.sees("The lesson has ended.")
        screen.press("Not you?")
        screen.sees("Continue as {name}", name=BOB)
