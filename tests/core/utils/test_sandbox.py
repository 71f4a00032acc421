import os
import signal
import sys
import time

import pytest

from partseek_core.utils.errors import InputError, TooLargeError, TransientInputError
from partseek_core.utils.sandbox import SandboxProcess


def test_timeout_raises_transient_error_and_the_next_call_succeeds():
    sandbox = SandboxProcess(timeout_seconds=0.05)

    with pytest.raises(TransientInputError, match="took over"):
        sandbox.run(time.sleep, 10)
    assert sandbox.run(abs, -1) == 1


def test_crash_raises_permanent_error_and_the_next_call_succeeds():
    sandbox = SandboxProcess()

    with pytest.raises(InputError, match="crashed the parser") as raised:
        sandbox.run(signal.raise_signal, signal.SIGSEGV)
    assert not isinstance(raised.value, TransientInputError)
    assert sandbox.run(abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_allocation_over_the_memory_limit_is_rejected():
    with pytest.raises(TooLargeError, match="memory"):
        SandboxProcess(memory_bytes=400 * 2**20).run(bytearray, 800 * 2**20)


@pytest.mark.parametrize("name", ["AWS_SECRET_ACCESS_KEY", "PARTSEEK_SESSION_SECRET", "DATABASE_PASSWORD"])
def test_child_does_not_inherit_secrets(name, monkeypatch):
    monkeypatch.setenv(name, "secret")

    assert SandboxProcess().run(os.getenv, name) is None
