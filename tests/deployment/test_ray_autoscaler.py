"""cluster.yaml."""

import shlex

import pytest
import yaml
from ray.autoscaler._private.util import validate_config
from ray.scripts.scripts import cli as ray_cli


@pytest.fixture
def config(repository_root):
    return yaml.safe_load((repository_root / "cluster.yaml").read_text())


def test_config_matches_the_autoscaler_schema(config):
    validate_config(config)


def test_workers_are_spot_instances(config):
    assert config["available_node_types"]["spot"]["node_config"]["InstanceMarketOptions"] == {"MarketType": "spot"}


def test_ray_parses_the_start_commands(config):
    for line in config["head_start_ray_commands"] + config["worker_start_ray_commands"]:
        _, command_name, *arguments = shlex.split(line)
        ray_cli.commands[command_name].make_context(command_name, arguments)
