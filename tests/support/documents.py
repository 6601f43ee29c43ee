"""Comparing JSON with what an earlier release wrote."""

import pytest


def holds(new, old):
    """Whether new JSON says all that the old did, but for its versions and the last digits of a figure."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], old[name]) for name in old.keys() - {"version"})
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == (pytest.approx(old, rel=1e-12) if isinstance(old, float) else old)
