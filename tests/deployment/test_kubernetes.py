"""The manifests in k8s/, as kustomize builds them."""

import re
import shutil
import subprocess
from datetime import timedelta
from importlib.metadata import version

import kubernetes_validate
import pytest
import typer
import yaml
from ray.scripts.scripts import cli as ray_cli

from partseek.cli import app
from partseek.cli.defaults import load_defaults
from tests.support.helpers import require_tool

KUBERNETES_VERSION = "1.33"
# The values of the downward API's fields in an imaginary pod.
POD_FIELDS = {
    "metadata.labels['apps.kubernetes.io/pod-index']": "4",
    "metadata.labels['batch.kubernetes.io/job-name']": "partseek-nightly-29988060",
    "metadata.labels['batch.kubernetes.io/controller-uid']": "0b6f1c0e",
}


@pytest.fixture(scope="module")
def resources(repository_root):
    require_tool(shutil.which("kustomize"), "kustomize")
    return list(yaml.safe_load_all(subprocess.check_output(["kustomize", "build", repository_root / "k8s"])))


@pytest.fixture
def config_map(resources, monkeypatch):
    """The ConfigMap's variables, which are also set in the environment."""
    variables = find_resource(resources, "ConfigMap")["data"]
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return variables


def find_resource(resources, kind):
    (resource,) = (resource for resource in resources if resource["kind"] == kind)
    return resource


def iter_pod_templates(node):
    if isinstance(node, dict) and "containers" in node.get("spec", ()):
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from iter_pod_templates(child)


def iter_containers(node):
    for template in iter_pod_templates(node):
        yield from template["spec"].get("initContainers", [])
        yield from template["spec"]["containers"]


def parse_container_command(container):
    """Expand $(NAME) as Kubernetes does, and return the parameters that partseek parses. Nothing is run."""
    variables = {
        variable["name"]: POD_FIELDS[variable["valueFrom"]["fieldRef"]["fieldPath"]]
        for variable in container.get("env", [])
        if "fieldRef" in variable.get("valueFrom", {})
    }
    program, *arguments = (
        re.sub(r"\$\((\w+)\)", lambda match: variables[match[1]], word) for word in container["command"]
    )
    assert program == "partseek"

    command = typer.main.get_command(app)
    context = command.make_context(program, arguments[:1])
    context.invoked_subcommand = arguments[0]
    load_defaults(context)
    while hasattr(command, "commands"):
        name, *arguments = arguments
        command = command.commands[name]
        context = command.make_context(name, list(arguments), context)
    return context.params


def test_resources_match_the_kubernetes_schemas(resources):
    for resource in resources:
        if not resource["apiVersion"].startswith("ray.io"):
            kubernetes_validate.validate(resource, KUBERNETES_VERSION, strict=True)


def test_pod_templates_match_the_kubernetes_schema(resources):
    for template in iter_pod_templates(resources):
        resource = {"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "pod"}, "template": template}
        kubernetes_validate.validate(resource, KUBERNETES_VERSION, strict=True)


def test_no_pod_runs_as_root(resources):
    assert all(template["spec"]["securityContext"]["runAsNonRoot"] for template in iter_pod_templates(resources))


def test_no_pod_receives_service_variables(resources):
    assert all(template["spec"]["enableServiceLinks"] is False for template in iter_pod_templates(resources))


def test_every_container_uses_the_image_of_this_version(resources):
    images = {container["image"].rpartition("/")[2] for container in iter_containers(resources)}

    assert images == {f"partseek:{version('partseek')}"}


def test_every_container_has_a_memory_limit(resources):
    assert all(container["resources"]["limits"]["memory"] for container in iter_containers(resources))


def test_ray_cluster_declares_the_installed_ray_version(resources):
    assert find_resource(resources, "RayCluster")["spec"]["rayVersion"] == version("ray")


def test_ray_parses_the_start_parameters(resources):
    cluster = find_resource(resources, "RayCluster")["spec"]

    for group in [cluster["headGroupSpec"], *cluster["workerGroupSpecs"]]:
        arguments = [f"--{name}={value}" for name, value in group["rayStartParams"].items()]
        ray_cli.commands["start"].make_context("start", arguments)


def test_partseek_parses_every_container_command_with_the_configured_store(resources, config_map):
    containers = [container for container in iter_containers(resources) if "command" in container]

    stores = [parse_container_command(container)["store"] for container in containers]

    assert stores == [config_map["PARTSEEK_STORE"]] * 4


def test_nightly_ray_job_is_named_after_its_kubernetes_job(resources, config_map):
    submitting_container = next(iter_containers(find_resource(resources, "CronJob")))

    parameters = parse_container_command(submitting_container)

    assert (parameters["job_id"], parameters["wait"]) == ("partseek-nightly-29988060-0b6f1c0e", True)


def test_nightly_job_ends_before_the_next_one_is_due(resources):
    cron_job = find_resource(resources, "CronJob")["spec"]

    latest_end_seconds = cron_job["startingDeadlineSeconds"] + cron_job["jobTemplate"]["spec"]["activeDeadlineSeconds"]

    assert cron_job["concurrencyPolicy"] == "Forbid"
    assert timedelta(seconds=latest_end_seconds) <= timedelta(days=1)
