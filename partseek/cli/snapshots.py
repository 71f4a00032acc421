"""The commands `partseek snapshots ...`."""

from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

import partseek
from partseek.cli.config import JsonOption, StoreOption
from partseek.cli.output import print_json, print_stdout, print_table
from partseek_core.utils.errors import CorruptionError

if TYPE_CHECKING:
    from partseek_core.storage.manifest import Manifest

app = typer.Typer(no_args_is_help=True, help="List, compare, verify, roll back and delete snapshots.")
SnapshotArgument = Annotated[
    int | None, typer.Argument(min=1, help="A snapshot number (default: the live snapshot).", show_default=False)
]


@app.command("list")
def list_snapshots(store: StoreOption, as_json: JsonOption = False) -> None:
    """List the snapshots, oldest first. The last one is live."""
    from partseek_core.storage.repository import SnapshotRepository

    manifests = partseek.snapshots.manifests(store)
    live_number = SnapshotRepository(store).list_snapshot_numbers()[-1]  # its manifest may be corrupt
    if as_json:
        for manifest in manifests:
            print_json(_convert_to_json(manifest, is_live=manifest.number == live_number))
        return
    rows = [_format_row(manifest, is_live=manifest.number == live_number) for manifest in manifests]
    print_table([">Snapshot", "Created (UTC)", ">Files", ">Parts", ">Shards", "State"], rows)


@app.command("diff")
def compare_snapshots(
    store: StoreOption,
    older: Annotated[
        int | None,
        typer.Argument(min=1, help="A snapshot number (default: the previous snapshot).", show_default=False),
    ] = None,
    newer: SnapshotArgument = None,
    as_json: JsonOption = False,
) -> None:
    """Show the files that differ between two snapshots."""
    paths_by_change = partseek.snapshots.diff(store, older, newer)._asdict()
    if as_json:
        print_json(paths_by_change)
        return
    for change, paths in paths_by_change.items():
        for path in paths:
            description = " -> ".join(path) if change == "renamed" else path
            print_stdout(f"{change:8} {description}")
    print_stdout(", ".join(f"{len(paths):,} {change}" for change, paths in paths_by_change.items()))


@app.command("verify")
def verify_snapshot(store: StoreOption, snapshot: SnapshotArgument = None) -> None:
    """Check every file of a snapshot against its checksum."""
    errors = partseek.snapshots.verify(store, snapshot)
    for error in errors:
        print_stdout(error)
    if errors:
        raise CorruptionError(f"{store}: the snapshot is corrupt")
    print_stdout("The snapshot is intact.")


@app.command("rollback")
def roll_back(
    snapshot: Annotated[int, typer.Argument(min=1, help="The number of the snapshot to restore.")], store: StoreOption
) -> None:
    """Make an earlier snapshot live, and block indexing until `release`."""
    number = partseek.snapshots.rollback(store, snapshot)
    print_stdout(f"Snapshot {number} restores {snapshot}. Indexing is blocked until `partseek snapshots release`.")


@app.command("release")
def release_rollback(store: StoreOption) -> None:
    """Allow indexing again after a rollback."""
    print_stdout(f"Snapshot {partseek.snapshots.release(store)} is live, and indexing is allowed again.")


@app.command("gc")
def collect_garbage(
    store: StoreOption,
    keep: Annotated[int, typer.Option(min=1, help="The number of newest snapshots to keep.")] = 7,
    grace_hours: Annotated[
        float,
        typer.Option(
            min=0, max=1e6, help="Also keep snapshots that were live this recently, which servers may be using."
        ),
    ] = 24,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report what would be deleted, and delete nothing.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Delete old snapshots and the files that only they reference."""
    result = partseek.snapshots.gc(store, keep=keep, grace=timedelta(hours=grace_hours), dry_run=dry_run)
    if as_json:
        print_json(result._asdict())
        return
    verb = "Would delete" if dry_run else "Deleted"
    print_stdout(f"{verb} {len(result.snapshots)} snapshots and {result.files:,} files, {result.size / 1e6:,.1f} MB.")


def _convert_to_json(manifest: Manifest, *, is_live: bool) -> dict[str, object]:
    return {
        "snapshot": manifest.number,
        **manifest.model_dump(mode="json", include={"created", "restores", "held"}),
        "files": manifest.summary.files,
        "parts": manifest.parts,
        "shards": len(manifest.shards),
        "live": is_live,
    }


def _format_row(manifest: Manifest, *, is_live: bool) -> tuple[object, ...]:
    states = []
    if is_live:
        states.append("live")
    if is_live and manifest.held:
        states.append("held")
    if manifest.restores:
        states.append(f"restores {manifest.restores}")
    return (
        manifest.number,
        f"{manifest.created:%Y-%m-%d %H:%M}",
        f"{manifest.summary.files:,}",
        f"{manifest.parts:,}",
        len(manifest.shards),
        ", ".join(states),
    )
