"""Errors that a user can act on. Each message names the cause and, where there is one, the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager

_MAX_PARSER_MESSAGE_LENGTH = 120


class PartseekError(Exception):
    """The base class of every error that partseek raises deliberately."""


class InputError(PartseekError):
    """A file, query or option is invalid."""


class TransientInputError(InputError):
    """A file could not be read, for a reason that may not apply to the next attempt."""


class NotFoundError(InputError):
    """A part does not exist, or the caller may not see it."""


class TooLargeError(InputError):
    """An input exceeds a documented size limit."""


class VaultError(PartseekError):
    """A vault is unreachable, or its state fails a check before publication."""


class StoreError(PartseekError):
    """A store is missing, unreachable or of an unknown format."""


class CorruptionError(StoreError):
    """A file in the store differs from what was written."""

    def __str__(self) -> str:
        return f"{self.args[0]}; roll back to an intact snapshot, or run `partseek index --rebuild`"


class DeepEncoderError(PartseekError):
    """The `deep` extra is not installed, or the files of its network are missing."""


class ServiceError(PartseekError):
    """The query service, or one of its partitions, is unavailable."""


@contextmanager
def wrap_parser_errors(format_name: str) -> Iterator[None]:
    """Convert any exception of a third-party parser into an `InputError` that names `format_name`."""
    try:
        yield
    except InputError, MemoryError:
        raise
    except ImportError as error:
        raise TransientInputError(
            f"the {format_name.upper()} reader is not installed ({error}); reinstall partseek"
        ) from error
    except Exception as error:
        detail = " ".join(str(error).split())[:_MAX_PARSER_MESSAGE_LENGTH] or type(error).__name__
        raise InputError(f"not a readable {format_name.upper()} file ({detail}); export it again") from error


@contextmanager
def prefix_errors(prefix: str) -> Iterator[None]:
    """Put `prefix`, usually a file name, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{prefix}: {error}") from error
