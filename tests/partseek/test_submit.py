"""`partseek submit` against an in-memory Ray Jobs API. tests/indexer/test_cluster.py uses a real cluster."""

import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from ray.job_submission import JobStatus

from partseek_indexer.execution import ray_jobs
from tests.support.cli import invoke_cli


class FakeSubmissionClient:
    """Implements the methods of Ray's `JobSubmissionClient` that partseek calls. Reading a job's log ends the job."""

    def __init__(self):
        self.jobs = {}
        self.final_status = JobStatus.SUCCEEDED

    def submit_job(self, *, entrypoint, submission_id):
        if submission_id in self.jobs:
            raise RuntimeError("Request failed with status code 400: the job already exists.")
        self.jobs[submission_id] = SimpleNamespace(
            submission_id=submission_id,
            entrypoint=entrypoint,
            status=JobStatus.PENDING,
            start_time=len(self.jobs) + 1,
            driver_exit_code=None,
        )

    def list_jobs(self):
        return list(self.jobs.values())

    def get_job_info(self, job_id):
        return self.jobs[job_id]

    def get_job_logs(self, job_id):
        if not self.jobs[job_id].status.is_terminal():
            self.jobs[job_id].status = self.final_status
        return f"log of {job_id}\n"


@pytest.fixture(autouse=True)
def cluster(monkeypatch):
    client = FakeSubmissionClient()
    monkeypatch.setattr(ray_jobs, "JobSubmissionClient", lambda url: client)
    monkeypatch.setattr(ray_jobs, "_POLL_SECONDS", 0)
    return client


def submit_job(*options, store="store", check=True):
    return invoke_cli("submit", "vault", "--store", store, *options, check=check)


def create_job(cluster, name, status):
    job_id = submit_job("--job-id", name).stdout.strip()
    cluster.jobs[job_id].status = status


def test_job_receives_absolute_paths_and_empty_strings(cluster, parse_index_command, tmp_path):
    submit_job("--labels", "labels.csv", "--converter", "", "--exclude", "", "--metadata", "")

    (job,) = cluster.jobs.values()
    assert parse_index_command(*shlex.split(job.entrypoint)[1:]) == {
        "vaults": [str(tmp_path / "vault")],
        "store": str(tmp_path / "store"),
        "labels": str(tmp_path / "labels.csv"),
        "converter": "",
        "exclude": [""],
        "metadata": "",
    }


def test_job_receives_the_exclusions_of_every_source(cluster, monkeypatch):
    Path("partseek.toml").write_text('exclude = "a/"')
    monkeypatch.setenv("PARTSEEK_EXCLUDE", "b/")

    submit_job("--exclude", "c/")

    (job,) = cluster.jobs.values()
    assert job.entrypoint.endswith(" --exclude=a/ --exclude=b/ --exclude=c/")


def test_new_job_id_is_used_as_given(cluster):
    assert submit_job("--job-id", "nightly").stdout == "nightly\n"
    assert list(cluster.jobs) == ["nightly"]


@pytest.mark.parametrize("status", [JobStatus.PENDING, JobStatus.RUNNING, JobStatus.SUCCEEDED])
def test_job_that_has_not_failed_is_reused(cluster, status):
    create_job(cluster, "nightly", status)

    result = submit_job("--job-id", "nightly", "--wait")

    assert list(cluster.jobs) == ["nightly"]
    assert "log of nightly" in result.stderr


def test_attached_job_that_fails_gives_its_exit_code_without_a_retry(cluster):
    create_job(cluster, "nightly", JobStatus.RUNNING)
    cluster.final_status = JobStatus.FAILED

    assert submit_job("--job-id", "nightly", "--wait", check=False).exit_code == 1
    assert list(cluster.jobs) == ["nightly"]


def test_each_failure_allows_one_more_attempt(cluster):
    create_job(cluster, "nightly", JobStatus.FAILED)
    create_job(cluster, "nightly", JobStatus.FAILED)

    job_ids = [submit_job("--job-id", "nightly").stdout.strip() for _ in range(2)]

    assert job_ids == ["nightly-3", "nightly-3"]
    assert list(cluster.jobs) == ["nightly", "nightly-2", "nightly-3"]


def test_stopped_job_is_not_retried(cluster):
    create_job(cluster, "nightly", JobStatus.STOPPED)

    result = submit_job("--job-id", "nightly", check=False)

    assert (result.exit_code, list(cluster.jobs)) == (1, ["nightly"])
    assert "job nightly was stopped" in result.stderr


def test_job_id_of_another_command_is_rejected(cluster):
    create_job(cluster, "nightly", JobStatus.SUCCEEDED)

    result = submit_job("--job-id", "nightly", "--exclude", "secret/", check=False)

    assert result.exit_code == 1
    assert "exists with another command" in result.stderr


def test_job_started_by_a_concurrent_caller_is_reused(cluster, monkeypatch):
    submit_once = cluster.submit_job

    def submit_after_another_caller(**arguments):
        submit_once(**arguments)
        submit_once(**arguments)

    monkeypatch.setattr(cluster, "submit_job", submit_after_another_caller)

    assert submit_job("--job-id", "nightly").stdout == "nightly\n"


@pytest.mark.parametrize("name", ["", "a/b", "a b", ".."])
def test_invalid_job_id_is_rejected(cluster, name):
    assert "is invalid" in submit_job("--job-id", name, check=False).stderr
    assert not cluster.jobs


def test_named_job_is_rejected_while_another_indexes_the_store(cluster):
    create_job(cluster, "monday", JobStatus.RUNNING)

    result = submit_job("--job-id", "tuesday", check=False)

    assert (result.exit_code, list(cluster.jobs)) == (1, ["monday"])
    assert "job monday is still indexing" in result.stderr


def test_named_job_with_wait_starts_after_the_other_job(cluster):
    create_job(cluster, "monday", JobStatus.RUNNING)

    result = submit_job("--job-id", "tuesday", "--wait")

    assert "Waiting for job monday" in result.stderr
    assert [job.status for job in cluster.jobs.values()] == [JobStatus.SUCCEEDED, JobStatus.SUCCEEDED]


def test_job_for_another_store_does_not_block_a_named_job(cluster):
    create_job(cluster, "monday", JobStatus.RUNNING)

    assert submit_job("--job-id", "tuesday", store="stor").stdout == "tuesday\n"


def test_job_list_has_only_indexing_jobs_in_order_of_submission(cluster):
    create_job(cluster, "second-by-name", JobStatus.FAILED)
    create_job(cluster, "first-by-name", JobStatus.RUNNING)
    cluster.submit_job(entrypoint="python train.py", submission_id="unrelated")

    jobs = invoke_cli("jobs", "list", "--json").parse_json_lines()

    assert [job["id"] for job in jobs] == ["second-by-name", "first-by-name"]
