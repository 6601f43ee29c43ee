"""Runs the command in this process."""

import csv
import json
import shlex

from click.testing import CliRunner

from shutbox._cli import cli


def run(line, status=0, typed=None):
    """What the command prints: on stdout if it is to succeed, else on stderr."""
    result = CliRunner().invoke(cli, shlex.split(line), input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout if status == 0 else result.stderr


def as_json(line):
    return json.loads(run(line + " --json"))


def as_csv(line):
    return list(csv.DictReader(run(line + " --csv").removeprefix("\ufeff").splitlines()))
