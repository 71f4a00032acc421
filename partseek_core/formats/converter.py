"""A reader for native CAD files that runs the administrator's converter command."""

import os
import re
import shlex
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

from partseek_core.formats.document import Document
from partseek_core.formats.reader import Reader
from partseek_core.formats.registry import NATIVE_SUFFIXES, find_reader, get_suffix
from partseek_core.formats.source import Source
from partseek_core.utils.cancellation import make_cancellable
from partseek_core.utils.errors import InputError, TransientInputError
from partseek_core.utils.limits import check_file_size
from partseek_core.utils.sandbox import SandboxProcess
from partseek_core.utils.scratch import create_scratch_directory

_LOG_TAIL_BYTES = 200
# The converter parses untrusted files, so it does not inherit the credentials of partseek, Ray or the store.
_SECRET_VARIABLE = re.compile(r"PARTSEEK_.*|RAY_AUTH_.*|AWS_.*|HF_TOKEN")


@dataclass(frozen=True)
class ConverterReader(Reader):
    """Converts a copy of the file, and reads the output with the reader for its suffix."""

    arguments: tuple[str, ...] = field(kw_only=True)  # with the placeholders {input} and {output}

    def read(self, data: bytes, sandbox: SandboxProcess, references: Mapping[str, Source] | None = None) -> Document:
        with create_scratch_directory() as directory:
            input_path = directory / f"input.{self.name}"
            input_path.write_bytes(data)
            arguments = [
                argument.replace("{input}", str(input_path)).replace("{output}", str(directory / "output"))
                for argument in self.arguments
            ]
            _run_converter(arguments, sandbox.timeout_seconds)
            output_path, reader = _find_output(directory)
            check_file_size(output_path.stat().st_size)
            return reader.read(output_path.read_bytes(), sandbox)


def create_converter_readers(command: str, built_in: Mapping[str, Reader]) -> dict[str, Reader]:
    """Return a reader that runs `command` for each native format, by format name.

    It finds an assembly's references as the `built_in` reader does, so that restrictions on its components apply.
    """
    arguments = _split_command(command)
    output_reader = find_reader(next(argument for argument in arguments[1:] if "{output}" in argument))
    return {
        suffix[1:]: ConverterReader(
            suffix[1:],
            (suffix,),
            parser="",
            reference_scanner=built_in[suffix[1:]].reference_scanner if suffix[1:] in built_in else None,
            is_unitless=output_reader is not None and output_reader.is_unitless,
            seconds_per_file=1.0,
            seconds_per_megabyte=1.0,
            arguments=arguments,
        )
        for suffix in NATIVE_SUFFIXES
    }


def _split_command(command: str) -> tuple[str, ...]:
    with suppress(ValueError):
        arguments = tuple(shlex.split(command))
        if all(any(placeholder in argument for argument in arguments[1:]) for placeholder in ("{input}", "{output}")):
            return arguments
    raise InputError(
        "--converter takes a command that contains {input} and {output}, such as 'cad2step {input} {output}.step'"
    )


def _run_converter(arguments: list[str], timeout_seconds: float) -> None:
    """Every failure is transient, because a licence that is unavailable now may be available for the next run."""
    environment = {name: value for name, value in os.environ.items() if not _SECRET_VARIABLE.fullmatch(name)}
    with TemporaryFile() as log:
        try:
            process = subprocess.Popen(
                arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment, start_new_session=True
            )
        except OSError as error:
            raise TransientInputError(f"cannot run the converter {arguments[0]}: {error.strerror}") from error
        try:
            with make_cancellable(lambda: os.killpg(process.pid, signal.SIGKILL)):
                exit_code = process.wait(timeout_seconds)
        except subprocess.TimeoutExpired:
            raise TransientInputError(f"the converter took over {timeout_seconds:g} s; raise --read-timeout") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if exit_code != 0:
            log.seek(max(log.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES, 0))
            log_tail = " ".join(log.read().decode(errors="replace").split())
            raise TransientInputError(f"the converter exited with {exit_code}: {log_tail}")


def _find_output(directory: Path) -> tuple[Path, Reader]:
    for path in sorted(directory.glob("output.*")):
        reader = find_reader(path.name)
        if reader is not None and reader.kind == "model" and get_suffix(path.name) not in NATIVE_SUFFIXES:
            return path, reader
    raise TransientInputError(
        "the converter wrote no model; make it write {output} with a suffix such as .step or .stl"
    )
