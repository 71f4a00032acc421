"""The commands `partseek serve` and `partseek token`."""

import json
import secrets
from pathlib import Path
from typing import Annotated, Any

import typer

from partseek.cli.config import StoreOption
from partseek.cli.output import print_stderr, print_stdout
from partseek_core.utils.errors import InputError

_TOKEN_BYTES = 32


def serve(
    store: StoreOption,
    host: Annotated[
        str, typer.Option(help="Address to listen on. Any address other than loopback needs --access.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="Port to listen on; 0 selects a free port.")] = 8000,
    access: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Access file with tokens, single sign-on and path rules.")
    ] = None,
    session_store: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Writable directory or s3:// prefix for browser sessions, shared by all gateways. Needs "
            "PARTSEEK_SESSION_SECRET. Default: the user's state directory with that secret, or memory without it.",
        ),
    ] = None,
    certificate: Annotated[Path | None, typer.Option(metavar="PEM", help="Serve HTTPS with this certificate.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="PEM", help="Private key of --certificate.")] = None,
    audit_log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the audit log to this file instead of standard error.")
    ] = None,
    partition: Annotated[
        str | None, typer.Option(metavar="I/N", help="Serve only the shards of partition I of N, to a gateway.")
    ] = None,
    replicas: Annotated[
        list[str] | None,
        typer.Option("--replica", metavar="URL", help="Run as a gateway to this partition server. Repeatable."),
    ] = None,
    poll_seconds: Annotated[float, typer.Option(min=0.05, help="Seconds between checks for a new snapshot.")] = 10,
) -> None:
    """Serve the web page and the HTTP API, loading each new snapshot of the store."""
    run_service(
        store,
        host=host,
        port=port,
        access=access,
        session_store=session_store,
        certificate=certificate,
        key=key,
        audit_log=audit_log,
        partition=partition,
        replicas=replicas or [],
        poll_seconds=poll_seconds,
    )


def run_service(store: str | Path, **settings: Any) -> None:
    """Serve `store` until interrupted. `settings` are fields of ServiceSettings."""
    from partseek_core.storage.repository import SnapshotRepository
    from partseek_core.utils.kernel_cache import enable_lazy_kernel_cache

    enable_lazy_kernel_cache()
    from partseek_query.service.server import ServiceSettings, run_server

    run_server(
        SnapshotRepository(store),
        ServiceSettings(**settings),
        on_listening=lambda url: print_stdout(f"Serving on {url} (press Ctrl-C to stop)"),
    )


def token(
    name: Annotated[str, typer.Argument(help="Name of the user or program, as the audit log records it.")],
    access: Annotated[Path, typer.Option(metavar="FILE", help="Access file to add the token to; created if missing.")],
    groups: Annotated[
        list[str] | None, typer.Option("--group", metavar="NAME", help="Group that the token belongs to. Repeatable.")
    ] = None,
) -> None:
    """Create an API token. It is printed once; the access file stores only its hash."""
    from partseek_core.utils.locations import wrap_io_errors
    from partseek_query.service.policy import hash_token

    new_token = f"ps_{secrets.token_urlsafe(_TOKEN_BYTES)}"
    fields = {"name": name, "sha256": hash_token(new_token), "groups": groups or []}
    # JSON strings and arrays are valid TOML.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items()]
    with wrap_io_errors(f"cannot write the access file {access}", InputError):
        access.touch(0o600)
        with access.open("a", encoding="utf-8") as file:
            file.write("\n[[tokens]]\n" + "".join(lines))
    print_stderr(f"Added {name} to {access}. This token is not shown again:")
    print_stdout(new_token)
