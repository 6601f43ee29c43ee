"""The seats that releases have stored in a browser open whole."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from shutbox.app.server.tables.database import FILE_NAME

SAMPLES = Path(__file__).parents[3] / "samples"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_browser_goes_back_to_its_seats(own_server, device, version):
    own_server.data.mkdir()
    shutil.copy(SAMPLES / f"tables-v{version}.sqlite3", own_server.data / FILE_NAME)
    with closing(sqlite3.connect(own_server.data / FILE_NAME)) as database, database:
        database.execute("UPDATE tables SET touched = strftime('%s')")  # As if they were saved today.
    own_server.command += ["--keep-days", "36500"]
    own_server.start()
    seats = json.loads((SAMPLES / f"seats-v{version}.json").read_text(encoding="utf-8"))
    phone = device(f"{own_server.url}/together")
    for key, value in seats.items():
        today = value | {"time": time.time() * 1000} if ".seat." in key else value
        phone.page.evaluate("item => localStorage.setItem(...item)", [key, json.dumps(today)])
    phone.page.reload()
    phone.root.get_by_role("button", name="Host's table").click()
    assert phone.page.wait_for_function("window.table").json_value()["you"] == 1
    phone.page.goto(f"{own_server.url}/together")
    phone.root.get_by_role("button", name="Teacher's class").click()
    phone.button("Continue as Teacher").click()
    if version < 3:
        phone.keep_key()
        assert version == 1 or phone.key == "JZRY XCBM BCFG HJKL MQRT WXYZ"
        phone.page.evaluate("localStorage.clear()")
        phone.page.goto(f"{own_server.url}/together")
        phone.use_key(phone.key)
    phone.sees("Mistakes to discuss")
    phone.sees(f"{(date.today() + timedelta(36500)).year}, unless you open it again")
    if version == 3:
        phone.sees("has ended")  # The sample holds an "End the lesson" that had no answer.
