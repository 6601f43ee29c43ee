"""The types that `tsc` checks the board against are those that the server sends."""

import re
from pathlib import Path

import msgspec
import pytest

import shutbox.app
from shutbox._play.solo.messages import Reply

DECLARED = (Path(shutbox.app.__file__).parent / "board" / "messages.d.ts").read_text(encoding="utf-8")
INTERFACES = {
    name: set(re.findall(r"^  (\w+)\??:", body, re.MULTILINE))
    for name, body in re.findall(r"export interface (\w+)[^{]*\{(.*?)\n\}", DECLARED, re.DOTALL)
}
STRUCTS = msgspec.json.schema_components([Reply])[1]


@pytest.mark.parametrize("name", sorted(INTERFACES.keys() - {"Action", "Reply", "SoloReply"}))
def test_an_interface_has_the_fields_of_its_struct(name):
    assert INTERFACES[name] == STRUCTS[name]["properties"].keys()


def test_a_reply_has_the_fields_of_both_its_interfaces():
    assert INTERFACES["Reply"] | INTERFACES["SoloReply"] == STRUCTS["Reply"]["properties"].keys()
