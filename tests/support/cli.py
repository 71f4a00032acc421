"""Running the command line in the test's own process, which avoids the start-up time of a subprocess."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

import pytest

from partseek.cli import run_command


class CommandResult(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str

    def parse_json_lines(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


def invoke_cli(*arguments, check=True):
    """Run `partseek ARGUMENTS`. With `check`, assert that it succeeds."""
    stdout = StringIO()
    stderr = StringIO()
    with redirect_stdout(stdout), redirect_stderr(stderr), pytest.raises(SystemExit) as exit_info:
        run_command([str(argument) for argument in arguments])
    result = CommandResult(exit_info.value.code or 0, stdout.getvalue(), stderr.getvalue())
    assert not check or result.exit_code == 0, result.stderr
    return result
