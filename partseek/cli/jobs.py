"""The commands `partseek submit` and `partseek jobs ...`."""

import sys
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from partseek.cli.config import JsonOption, StoreOption
from partseek.cli.index_options import VaultsArgument, add_index_options, format_index_options
from partseek.cli.output import print_json, print_stderr, print_stdout, print_table
from partseek_core.utils.validation import wrap_validation_errors
from partseek_indexer.settings import IndexSettings

if TYPE_CHECKING:
    from partseek_indexer.execution.ray_jobs import Job, JobClient

_DEFAULT_CLUSTER_URL = "http://127.0.0.1:8265"
_TABLE_SETTINGS = ("labels", "metadata", "files_from", "synonyms")

ClusterOption = Annotated[
    str, typer.Option(metavar="URL", help="The URL of the Ray dashboard. The token is read from RAY_AUTH_TOKEN.")
]
WaitOption = Annotated[
    bool, typer.Option("--wait", help="Print the job's log until it ends, and exit with the job's exit code.")
]
JobArgument = Annotated[str, typer.Argument(metavar="JOB", help="The job ID.")]

app = typer.Typer(no_args_is_help=True, help="List, monitor and stop the indexing jobs on a Ray cluster.")


@add_index_options
def submit_job(
    vaults: VaultsArgument,
    store: StoreOption,
    cluster: ClusterOption = _DEFAULT_CLUSTER_URL,
    wait: WaitOption = False,
    job_id: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Submit under this ID, so that the command is safe to repeat: a job that is running or has succeeded "
            "is reused, and one that failed is retried as NAME-2, NAME-3 and so on. The job does not start while "
            "another job is indexing the same store.",
        ),
    ] = None,
    *,
    settings: dict[str, Any],
) -> None:
    """Run `partseek index` on a Ray cluster, whose nodes must have access to the vaults, store and tables."""
    from partseek_core.utils.locations import Location

    with wrap_validation_errors():
        IndexSettings.model_validate(settings)
    # The job has another working directory, so paths are made absolute. An empty string clears a stored table.
    settings |= {name: Location(settings[name]).url for name in _TABLE_SETTINGS if settings.get(name)}
    arguments = [*(Location(vault).url for vault in vaults), *format_index_options(settings)]
    store_url = Location(store).url

    client = _connect_to_cluster(cluster)
    if job_id is None:
        submitted_id = client.submit_job(store_url, arguments)
    else:
        submitted_id = _submit_named_job(client, job_id, store_url, arguments, wait=wait)
    print_stdout(submitted_id)
    if wait:
        _follow_job(client, submitted_id)


@app.command("list")
def list_jobs(cluster: ClusterOption = _DEFAULT_CLUSTER_URL, as_json: JsonOption = False) -> None:
    """List the cluster's partseek jobs, oldest first."""
    _print_jobs(_connect_to_cluster(cluster).list_jobs(), as_json)


@app.command("status")
def show_status(
    job: JobArgument,
    cluster: ClusterOption = _DEFAULT_CLUSTER_URL,
    wait: WaitOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show the status of a job."""
    client = _connect_to_cluster(cluster)
    if wait:
        _follow_job(client, job)
    _print_jobs([client.get_job(job)], as_json)


@app.command("logs")
def show_log(job: JobArgument, cluster: ClusterOption = _DEFAULT_CLUSTER_URL, wait: WaitOption = False) -> None:
    """Print the log of a job."""
    client = _connect_to_cluster(cluster)
    if wait:
        _follow_job(client, job)
    sys.stdout.write(client.read_log(job))


@app.command("stop")
def stop_job(job: JobArgument, cluster: ClusterOption = _DEFAULT_CLUSTER_URL) -> None:
    """Stop a job. The next run reuses its completed batches."""
    was_running = _connect_to_cluster(cluster).stop_job(job)
    print_stderr(f"Stopping {job}." if was_running else f"{job} has already ended.")


def _connect_to_cluster(cluster_url: str) -> JobClient:
    from partseek_indexer.execution.ray_jobs import JobClient

    return JobClient(cluster_url)


def _submit_named_job(client: JobClient, name: str, store_url: str, arguments: list[str], *, wait: bool) -> str:
    """Return the ID of the current attempt. With `wait`, first wait for any other job that indexes the store."""
    from partseek_indexer.execution.ray_jobs import StoreBusyError

    while True:
        try:
            job = client.submit_named_job(name, store_url, arguments)
        except StoreBusyError as error:
            if not wait:
                raise
            print_stderr(f"Waiting for job {error.job_id}, which is still indexing {store_url}.")
            client.wait_for_job(error.job_id)
        else:
            print_stderr(f"Job {job.id}: {job.status}.")
            return job.id


def _follow_job(client: JobClient, job_id: str) -> NoReturn:
    """Print the job's log until it ends, then exit with its exit code. An interrupt leaves the job running."""
    for text in client.follow_log(job_id):
        print(text, end="", file=sys.stderr, flush=True)
    raise typer.Exit(client.get_job(job_id).exit_code or 0)


def _print_jobs(jobs: list[Job], as_json: bool) -> None:
    if as_json:
        for job in jobs:
            print_json(job._asdict())
        return
    rows = [(job.id, job.status, f"{job.started:%Y-%m-%d %H:%M}" if job.started else "", job.command) for job in jobs]
    print_table(["Job", "Status", "Started (UTC)", "Command"], rows)
