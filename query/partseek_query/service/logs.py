"""The service log and the audit log, written as one JSON object per line."""

import json
import logging
from datetime import UTC, datetime
from logging.handlers import WatchedFileHandler
from pathlib import Path

from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors

_audit_logger = logging.getLogger("partseek.audit")


class _JsonFormatter(logging.Formatter):
    """Formats a record as JSON, including the keys passed as `extra={"fields": ...}`."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "log": record.name,
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["trace"] = self.formatException(record.exc_info)
        return json.dumps(entry)


def configure_logging(audit_log: Path | None, *, quiet: bool) -> None:
    """Log to standard error, and audit events to the file `audit_log` if given. `quiet` omits INFO records."""
    if audit_log:
        with wrap_io_errors(f"cannot write the audit log {audit_log}", InputError):
            audit_log.touch(0o600)
            _add_json_handler(_audit_logger, WatchedFileHandler(audit_log))
        _audit_logger.propagate = False
    _add_json_handler(logging.getLogger(), logging.StreamHandler())
    logging.getLogger("partseek").setLevel(logging.WARNING if quiet else logging.INFO)


def log_audit_event(event: str, principal_name: str, paths: list[str]) -> None:
    """Record that `event` showed the vault paths `paths` to the principal named `principal_name`."""
    _audit_logger.info(event, extra={"fields": {"caller": principal_name, "paths": paths}})


def _add_json_handler(logger: logging.Logger, handler: logging.Handler) -> None:
    handler.setFormatter(_JsonFormatter())
    logger.addHandler(handler)
