"""What a class costs the server: `python benchmarks/classes.py [--lessons 30] [--turns 20]`.

Sixty pupils play random moves on two rows of 8 with four dice, as fast as the server's limit allows. The
first and the last lesson have all their turns, and those between have one. Chromium shows the teacher's
screen, and a table of four acts once a second beside them.
"""

import argparse
import asyncio
import json
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.async_api import Page, async_playwright
from tables import CLIENT, Player, Server, Table
from websockets.asyncio.client import connect

from shutbox._play.tables.limits import PUPILS
from shutbox.app.server.tables.limits import Limits

RULES = {"tiles": "8", "rows": 2, "dice": 4}
# Notes when the teacher's screen first shows each number of finished turns.
WATCH = r"""summary => {
  window.shown = [];
  const count = () => Number(summary.textContent.replaceAll(",", "").match(/^In (\d+)/)?.[1] ?? 0);
  const note = () => shown.push([count(), Date.now()]);
  new MutationObserver(() => requestAnimationFrame(note)).observe(summary, { childList: true });
}"""


class Member(Player):
    """A pupil, or the teacher on a second computer."""

    async def enter(self, server: Server, code: str) -> None:
        url = f"ws://127.0.0.1:{server.port}/_shutbox/table?table={code}"
        self.socket = await connect(url, max_queue=None, **CLIENT)
        await self.socket.send(
            "1 enter " + json.dumps({"code": code, "name": self.name, "secret": self.secret})
        )
        await self.read_until_answered()

    async def read_until_answered(self) -> None:
        while (await self.receive()).table is not None:
            pass

    async def act(self, action: dict[str, Any]) -> None:
        self.acknowledged += 1
        await self.socket.send("1 act " + json.dumps(self.request(self.acknowledged, action)))
        await self.read_until_answered()


class Class:
    def __init__(self, server: Server, projector: Page) -> None:
        self.server, self.projector = server, projector
        self.teacher = Member("Teacher")
        self.pupils = [Member(f"Pupil {number}") for number in range(PUPILS)]
        self.code = ""
        self.actions = 0
        self.turns_finished_at: list[float] = []

    async def create(self) -> None:
        page = self.projector
        await page.goto(f"http://127.0.0.1:{self.server.port}/together")
        await page.get_by_label("Your name").fill(self.teacher.name)
        await page.get_by_role("button", name="Create a class").click()
        await page.get_by_role("button", name="Copy").click()
        await page.get_by_role("button", name="Go on to the class").click()
        self.code = (await page.get_by_label("Link to this table").input_value()).rpartition("=")[2]
        seat = await page.evaluate("code => localStorage[`shutbox.together.seat.${code}`]", self.code)
        self.teacher.secret = json.loads(seat)["secrets"][0]
        await page.locator(".results .summary").evaluate(WATCH)
        for pupil in self.pupils:
            await pupil.enter(self.server, self.code)

    async def start_lesson(self, turns: int) -> None:
        await self.teacher.enter(self.server, self.code)
        await self.teacher.act({"type": "to_lobby"})
        for name, value in (RULES | {"turns": turns}).items():
            await self.teacher.act({"type": "change", "name": name, "value": value})
        await self.teacher.act({"type": "new_game"})
        await self.teacher.socket.close()
        for pupil in self.pupils:
            while pupil.view.match is None or pupil.view.match.phase != "roll":
                await pupil.receive()
        await self.projector.get_by_text("The scores appear here").wait_for()
        await self.projector.evaluate("shown.length = 0")
        self.turns_finished_at = []

    async def play(self, turns: int) -> float:
        """Everyone plays so many turns. Returns the server's CPU time for an action, in milliseconds."""
        cpu, actions = self.server.cpu_seconds(), self.actions
        await asyncio.gather(*(self._play(pupil, turns) for pupil in self.pupils))
        return 1000 * (self.server.cpu_seconds() - cpu) / max(self.actions - actions, 1)

    async def _play(self, pupil: Member, turns: int) -> None:
        while turns:
            action = pupil.next_action()
            assert action is not None
            pause = asyncio.create_task(asyncio.sleep(Limits().messages.seconds))
            await pupil.act(action)
            self.actions += 1
            if pupil.view.match is not None and pupil.view.match.phase == "over":
                self.turns_finished_at.append(time.time())
                turns -= 1
            await pause

    async def projector_delay(self) -> float:
        """The longest time from a pupil's seeing a turn end to the projector's counting it."""
        await self.projector.wait_for_function(
            "count => shown.at(-1)?.[0] === count", arg=len(self.turns_finished_at)
        )
        shown = await self.projector.evaluate("shown")
        return max(
            float(next(at for count, at in shown if count >= number)) / 1000 - finished
            for number, finished in enumerate(self.turns_finished_at, 1)
        )


async def measure_lesson(group: Class, neighbour: Table, number: int, turns: int) -> None:
    stop = asyncio.Event()
    beside = asyncio.create_task(neighbour.play(stop))
    await group.start_lesson(turns)
    first = await group.play(1)
    await group.play(turns - 2)
    last = await group.play(1)
    stop.set()
    await beside
    print(f"Lesson {number}: {first:.2f} ms of CPU an action in turn 1, and {last:.2f} in turn {turns}")
    print(f"  the projector was at most {await group.projector_delay():.2f} s behind")
    print(
        f"  the other table's longest of {len(neighbour.times)} waits: {1000 * max(neighbour.times):.0f} ms",
        flush=True,
    )


async def run(server: Server, lessons: int, turns: int) -> None:
    await server.start()
    try:
        async with async_playwright() as playwright:
            chromium = shutil.which("chromium") or shutil.which("google-chrome")
            browser = await playwright.chromium.launch(executable_path=chromium)
            group, neighbour = Class(server, await browser.new_page()), Table(server, 0, asyncio.Semaphore())
            await group.create()
            await neighbour.seat()
            for number in range(1, lessons + 1):
                if number in (1, lessons):
                    await measure_lesson(group, neighbour, number, turns)
                else:
                    await group.start_lesson(1)
                    await group.play(1)
    finally:
        server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=30)
    parser.add_argument("--turns", type=int, default=20)
    arguments = parser.parse_args()
    if arguments.lessons < 1 or arguments.turns < 2:
        parser.error("it takes at least 1 lesson of 2 turns")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Server(Path(folder)), arguments.lessons, arguments.turns))


if __name__ == "__main__":
    main()
