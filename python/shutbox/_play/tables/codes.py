"""A table's code, which anyone may be told, a seat's secret, and a teacher's key."""

import hashlib
import re
import secrets

LETTERS = "BCFGHJKLMQRTWXYZ"
"""No vowels, so that no code is a word, and few that sound or look like another."""
LENGTH = 8
KEY_LENGTH = 16
"""A teacher's key is written as the code of one of their classes, and then so many secret letters."""

_CODE = re.compile(f"[{LETTERS}]{{{LENGTH}}}")


def new_code(first_letters: str = LETTERS) -> str:
    """A random code. Servers that share an address each keep to first letters of their own."""
    return secrets.choice(first_letters) + "".join(secrets.choice(LETTERS) for _ in range(LENGTH - 1))


def new_teachers_secret() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(KEY_LENGTH))


def read_code(text: str) -> str | None:
    """The code that someone typed, in either case and with any spaces or dashes; `None` if it is none."""
    code = re.sub(r"[\s-]", "", text).upper()
    return code if _CODE.fullmatch(code) else None


def key_of(secret: str) -> str:
    """What is stored for a secret. It is made at random, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
