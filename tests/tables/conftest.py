"""Clubs, and the same dice on every run."""

import random
import secrets
from contextlib import ExitStack, closing

import pytest
from tables.club import Club


@pytest.fixture
def new_club(tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "randbits", random.Random(0).getrandbits)
    with ExitStack() as clubs:
        yield lambda folder=tmp_path / "data", **limits: clubs.enter_context(closing(Club(folder, **limits)))


@pytest.fixture
def club(new_club):
    return new_club()
