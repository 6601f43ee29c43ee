"""Published figures, and those of a separate exact solver."""

import json
from pathlib import Path

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
