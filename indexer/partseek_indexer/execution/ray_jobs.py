"""Submitting indexing runs to a cluster through the Ray Jobs API, and monitoring them."""

import re
import shlex
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import uuid4

from ray.exceptions import AuthenticationError
from ray.job_submission import JobDetails, JobSubmissionClient

from partseek_core.utils.errors import InputError, PartseekError

_JOB_ID_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]{0,127}"  # Ray puts the ID in URLs and in the name of a log file
_POLL_SECONDS = 1.0
_OUTAGE_TIMEOUT_SECONDS = 300  # how long `follow_log` retries while the head node is unreachable
_STOPPED_EXIT_CODE = 130  # as for a command that was interrupted with Ctrl-C


class Job(NamedTuple):
    """The state of a Ray job."""

    id: str
    status: str  # pending, running, succeeded, failed or stopped
    started: datetime | None
    exit_code: int | None  # None until the job ends
    command: str

    @property
    def has_ended(self) -> bool:
        return self.exit_code is not None

    @property
    def is_indexing_run(self) -> bool:
        return self.command.startswith("partseek index ")


class StoreBusyError(PartseekError):
    """The job `job_id` is still indexing the store."""

    def __init__(self, job_id: str, store_url: str) -> None:
        super().__init__(
            f"job {job_id} is still indexing {store_url}; add --wait to start after it, "
            f"or stop it with `partseek jobs stop {job_id}`"
        )
        self.job_id = job_id


class JobClient:
    """A client for one cluster. Ray reads the token from `RAY_AUTH_TOKEN` or from `~/.ray/auth_token`."""

    def __init__(self, dashboard_url: str) -> None:
        if not re.fullmatch(r"https?://[^@]+", dashboard_url):
            raise InputError("--cluster must be the URL of a Ray dashboard without a password, as in http://HOST:8265")
        self._dashboard_url = dashboard_url
        with self._wrap_ray_errors():
            self._client = JobSubmissionClient(dashboard_url)

    def submit_job(self, store_url: str, arguments: list[str]) -> str:
        """Run `partseek index --store=STORE_URL ARGUMENTS` on the head node, and return the job's generated ID.

        Only the command line is sent. The nodes use their own credentials.
        """
        job_id = f"partseek-{datetime.now(UTC):%Y%m%dT%H%M%S}-{uuid4().hex[:6]}"
        self._start_job(job_id, _format_command(store_url, arguments))
        return job_id

    def submit_named_job(self, name: str, store_url: str, arguments: list[str]) -> Job:
        """Like `submit_job`, but idempotent. Return the current attempt of the job `name`.

        The attempts have the IDs NAME, NAME-2, NAME-3 and so on, and one starts only if all earlier ones failed.

        Raises:
            StoreBusyError: An attempt is due, but another job is indexing the store.
            InputError: The current attempt was stopped, or has another command line.
        """
        if not re.fullmatch(_JOB_ID_PATTERN, name):
            raise InputError(
                f"--job-id {name!r} is invalid; use up to 128 letters, digits, '.', '_' and '-', "
                "starting with a letter or digit"
            )
        command = _format_command(store_url, arguments)
        jobs = self._fetch_jobs()
        job_id = _find_current_attempt(name, jobs)
        if job_id not in jobs:
            _check_store_is_idle(store_url, jobs)
            try:
                self._start_job(job_id, command)
            except PartseekError:
                # Ray rejects a duplicate ID, so a concurrent caller may have started this attempt.
                if job_id not in self._fetch_jobs():
                    raise
        job = self.get_job(job_id)
        if job.command != command:
            raise InputError(f"job {job_id} exists with another command ({job.command}); use a new --job-id")
        if job.status == "stopped":
            raise InputError(f"job {job_id} was stopped, so it is not retried; use a new --job-id to run it again")
        return job

    def list_jobs(self) -> list[Job]:
        """Return the indexing jobs, oldest first."""
        jobs = [job for job in self._fetch_jobs().values() if job.is_indexing_run]
        return sorted(jobs, key=lambda job: (job.started or datetime.max.replace(tzinfo=UTC), job.id))

    def get_job(self, job_id: str) -> Job:
        """Return the job's current state."""
        with self._wrap_ray_errors(job_id):
            return _convert_job_details(self._client.get_job_info(job_id))

    def read_log(self, job_id: str) -> str:
        """Return the job's output so far."""
        with self._wrap_ray_errors(job_id):
            return str(self._client.get_job_logs(job_id))

    def stop_job(self, job_id: str) -> bool:
        """Request that the job stops. Return False if it had already ended."""
        with self._wrap_ray_errors(job_id):
            return bool(self._client.stop_job(job_id))

    def follow_log(self, job_id: str) -> Iterator[str]:
        """Yield each new chunk of the job's log until the job ends."""
        self.get_job(job_id)  # an unknown ID fails at once instead of being retried
        offset = 0
        last_response_time = time.monotonic()
        has_ended = False
        while not has_ended:
            time.sleep(_POLL_SECONDS)
            try:
                job = self.get_job(job_id)
                log = self.read_log(job_id)  # after the status, so that the log of an ended job is complete
            except PartseekError:
                if time.monotonic() - last_response_time > _OUTAGE_TIMEOUT_SECONDS:
                    raise
                continue
            yield log[offset:]
            offset = len(log)
            last_response_time = time.monotonic()
            has_ended = job.has_ended

    def wait_for_job(self, job_id: str) -> None:
        """Return when the job has ended."""
        for _ in self.follow_log(job_id):
            pass

    def _start_job(self, job_id: str, command: str) -> None:
        with self._wrap_ray_errors():
            self._client.submit_job(entrypoint=command, submission_id=job_id)

    def _fetch_jobs(self) -> dict[str, Job]:
        """Return every submitted job by ID. Ray also lists drivers that connected directly, which have no such ID."""
        with self._wrap_ray_errors():
            jobs = [_convert_job_details(details) for details in self._client.list_jobs() if details.submission_id]
        return {job.id: job for job in jobs}

    @contextmanager
    def _wrap_ray_errors(self, job_id: str | None = None) -> Iterator[None]:
        url = self._dashboard_url
        try:
            yield
        except AuthenticationError as error:
            raise PartseekError(f"authentication failed at {url}; set RAY_AUTH_TOKEN to the cluster's token") from error
        except OSError as error:
            raise PartseekError(f"cannot connect to a Ray cluster at {url}; check --cluster") from error
        except RuntimeError as error:
            if job_id and "status code 404" in str(error):
                raise InputError(f"the cluster has no job {job_id}; see `partseek jobs list`") from error
            raise PartseekError(f"the cluster at {url} returned an error: {str(error).splitlines()[0]}") from error


def _format_command(store_url: str, arguments: list[str]) -> str:
    return shlex.join(["partseek", "index", f"--store={store_url}", *arguments])


def _find_current_attempt(name: str, jobs: Mapping[str, Job]) -> str:
    """Return the first of NAME, NAME-2, NAME-3... that is not the ID of a failed job."""
    job_id = name
    attempt_number = 1
    while job_id in jobs and jobs[job_id].status == "failed":
        attempt_number += 1
        job_id = f"{name}-{attempt_number}"
    return job_id


def _check_store_is_idle(store_url: str, jobs: Mapping[str, Job]) -> None:
    for job in jobs.values():
        if job.is_indexing_run and not job.has_ended and f"--store={store_url}" in shlex.split(job.command):
            raise StoreBusyError(job.id, store_url)


def _convert_job_details(details: JobDetails) -> Job:
    status = details.status.value.lower()
    exit_codes = {"succeeded": 0, "failed": details.driver_exit_code or 1, "stopped": _STOPPED_EXIT_CODE}
    started = datetime.fromtimestamp(details.start_time / 1000, UTC) if details.start_time else None
    return Job(str(details.submission_id), status, started, exit_codes.get(status), details.entrypoint)
