"""Default values of options, from `partseek.toml` and the `PARTSEEK_*` environment variables.

The command line overrides the environment, which overrides the file. Exclusions are the exception: they accumulate.
"""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperOption

from partseek_core.utils.errors import InputError

_DEFAULT_CONFIG_PATH = Path("partseek.toml")
_CONFIGURABLE_COMMANDS = ("index", "submit", "serve")
_GLOBAL_OPTIONS = ("store", "cluster", "access")  # their defaults apply to the other commands too
_COMMAND_LINE_ONLY_OPTIONS = ("as_json", "wait", "job_id")
_EXCLUSIONS_KEY = "partseek.exclusions"  # in `Context.meta`


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        typer.echo(f"partseek {version('partseek')}")
        raise typer.Exit


def load_defaults(
    context: typer.Context,
    config: Annotated[
        Path | None,
        typer.Option(envvar="PARTSEEK_CONFIG", metavar="FILE", help="The settings file (default: ./partseek.toml)."),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Give the subcommands of the root `context` their defaults from the file `config` and the environment."""
    commands: Mapping[str, Any] = context.command.commands  # type: ignore[attr-defined]
    command_name = str(context.invoked_subcommand)
    is_configurable = command_name in _CONFIGURABLE_COMMANDS
    has_file = config or _DEFAULT_CONFIG_PATH.exists()
    options = _list_options(commands) if has_file or is_configurable else {}
    file_values = _read_config_file(config or _DEFAULT_CONFIG_PATH, options) if has_file else {}
    if is_configurable:
        environment_values = _read_environment(options)
        context.meta[_EXCLUSIONS_KEY] = file_values.pop("exclude", []) + environment_values.pop("exclude", [])
        context.default_map = {command_name: file_values | environment_values}
    else:
        values = {name: _get_variable(name) or file_values.get(name) for name in _GLOBAL_OPTIONS}
        defaults = {name: value for name, value in values.items() if value is not None}
        subcommand_names = getattr(commands[command_name], "commands", ())
        context.default_map = {command_name: defaults | dict.fromkeys(subcommand_names, defaults)}


def prepend_configured_exclusions(context: typer.Context, patterns: list[str] | None) -> list[str] | None:
    """Return the exclusions from the file and the environment, then `patterns`; None if there is none at all."""
    return [*context.meta[_EXCLUSIONS_KEY], *(patterns or ())] or None


def _list_options(commands: Mapping[str, Any]) -> dict[str, TyperOption]:
    """Return the options that are settings, by setting name. It builds three commands, which is slow."""
    return {
        option.name.removesuffix("_"): option  # the parameter of --with is `with_`
        for command_name in _CONFIGURABLE_COMMANDS
        for option in commands[command_name].params
        if option.name not in _COMMAND_LINE_ONLY_OPTIONS
    }


def _read_config_file(path: Path, options: Mapping[str, TyperOption]) -> dict[str, Any]:
    """Return the values in the TOML file at `path` by parameter name. `options` is keyed by setting name."""
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error
    values = {}
    for key, value in document.items():
        option = options.get(key.replace("-", "_"))
        if option is None:
            raise InputError(
                f"{path}: unknown setting {key!r}; the settings are the options of index, submit and serve"
            )
        values[str(option.name)] = [value] if _is_list_option(option) and not isinstance(value, list) else value
    return values


def _read_environment(options: Mapping[str, TyperOption]) -> dict[str, Any]:
    """Return the values of the non-empty variables by parameter name. Commas separate the items of a list."""
    return {
        str(option.name): text.split(",") if _is_list_option(option) else text
        for name, option in options.items()
        if (text := _get_variable(name))
    }


def _get_variable(setting_name: str) -> str | None:
    return os.environ.get(f"PARTSEEK_{setting_name.upper()}")


def _is_list_option(option: TyperOption) -> bool:
    return option.multiple or option.nargs < 0
