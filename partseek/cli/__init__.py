"""The command line, a thin layer over the Python API. Each command imports what it needs, to keep `--help` fast."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

import typer

from partseek.cli.commands import RootGroup
from partseek.cli.defaults import load_defaults
from partseek.cli.output import print_stderr
from partseek_core.utils.errors import PartseekError

# Results are many small objects without cycles. Frequent collection takes up to a fifth of a long batch search.
_GC_ALLOCATION_THRESHOLD = 50_000
_FIRST_GC_ALLOCATION_THRESHOLD = 400_000  # more objects than the imports of a search create; all of them stay alive

app = typer.Typer(cls=RootGroup, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.callback(help="Find a part in a CAD vault from a sketch or a 3D model.")(load_defaults)


def main() -> None:
    """Configure this process, and run the command in `sys.argv`."""
    # The matrices and images are small, so thread pools only add overhead.
    for name in ("OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(name, "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # finding them reads every package's metadata
    gc.set_threshold(_FIRST_GC_ALLOCATION_THRESHOLD)
    gc.callbacks.append(lambda *_: gc.set_threshold(_GC_ALLOCATION_THRESHOLD))
    # SIGTERM raises KeyboardInterrupt, so that a stopped run shuts down Ray and releases its lease.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        run_command()
    finally:
        gc.freeze()  # spares the exit a collection of every module's objects


def run_command(arguments: Sequence[str] | None = None) -> None:
    """Run `partseek ARGUMENTS` and raise `SystemExit`. A `PartseekError` is printed as one line, with exit code 1."""
    try:
        app(arguments, prog_name="partseek")
    except PartseekError as error:
        print_stderr(f"partseek: {error}")
        sys.exit(1)
