"""The options that `index` and `submit` share, generated from the fields of `IndexSettings`."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import Annotated, Any, Literal, cast, get_args

import typer
from pydantic.fields import FieldInfo

from partseek.cli.defaults import prepend_configured_exclusions
from partseek_indexer.settings import IndexSettings

# These boolean settings are the values of --with and --without, and have no flags of their own.
OptionalFeature = Literal["bof", "lle"]
_OPTIONAL_FEATURES = get_args(OptionalFeature)

VaultsArgument = Annotated[
    list[str], typer.Argument(metavar="VAULT", help="Directories or s3:// prefixes to index. They are only read.")
]


def add_index_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of `IndexSettings` to `command`.

    Its parameter `settings` receives only those that were given, as keyword arguments for `partseek.index`.
    """
    generated_parameters = list(_generate_parameters())

    @wraps(command)
    def call_with_settings(**arguments: Any) -> None:
        settings = {}
        for parameter in generated_parameters:
            value = arguments.pop(parameter.name)
            if value is not parameter.default:
                settings[parameter.name] = value
        settings |= dict.fromkeys(settings.pop("without", ()), False)
        settings |= dict.fromkeys(settings.pop("with_", ()), True)
        command(**arguments, settings=settings)

    parameters = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "settings"]
    parameters += generated_parameters
    call_with_settings.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call_with_settings.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return call_with_settings


def format_index_options(settings: Mapping[str, Any]) -> list[str]:
    """Return the command-line arguments that `add_index_options` parses into `settings`."""
    arguments = []
    for name, value in settings.items():
        flag = name.replace("_", "-")
        if name in _OPTIONAL_FEATURES:
            arguments.append(f"--with={name}" if value else f"--without={name}")
        elif isinstance(value, bool):
            arguments.append(f"--{flag}" if value else f"--no-{flag}")
        elif isinstance(value, list):
            # An empty list clears the stored setting, which the command line writes as an empty string.
            arguments += [f"--{flag}={item}" for item in value or [""]]
        else:
            arguments.append(f"--{flag}={value}")
    return arguments


def _generate_parameters() -> Iterator[inspect.Parameter]:
    fields = IndexSettings.model_fields
    for name, field in fields.items():
        if name not in _OPTIONAL_FEATURES:
            yield _convert_field(name, field)

    panel = _get_help_layout(fields["bof"])["group"]
    feature_help = " ".join(f"{name}: {fields[name].description}" for name in _OPTIONAL_FEATURES)
    for name, help_text in {"with_": feature_help, "without": "Remove bof or lle."}.items():
        option = typer.Option(f"--{name.removesuffix('_')}", help=help_text, metavar="bof|lle", rich_help_panel=panel)
        yield _create_parameter(name, list[OptionalFeature] | None, option)


def _convert_field(name: str, field: FieldInfo) -> inspect.Parameter:
    """Return the parameter for a setting. `IndexSettings` applies its limits and its default value."""
    is_plain_flag = field.annotation is bool  # a `bool | None` setting also has a --no-... flag
    flags = [f"--{name.replace('_', '-')}"] if is_plain_flag else []
    layout = _get_help_layout(field)
    option = typer.Option(
        *flags,
        help=field.description,
        metavar=layout["metavar"],
        rich_help_panel=layout["group"],
        callback=prepend_configured_exclusions if name == "exclude" else None,
        show_default=False,
    )
    return _create_parameter(name, field.annotation, option, default=False if is_plain_flag else None)


def _create_parameter(name: str, annotation: Any, option: Any, default: bool | None = None) -> inspect.Parameter:
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[annotation, option]
    )


def _get_help_layout(field: FieldInfo) -> dict[str, str | None]:
    return cast(dict[str, str | None], field.json_schema_extra)
