"""Logging to standard error: readable by default, or JSON."""

import logging
import sys

import structlog
from structlog.typing import Processor


def configure(level: str, *, as_json: bool) -> None:
    # The default traceback shows local variables, and one of those may be a key.
    common: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso" if as_json else "%H:%M:%S", utc=as_json),
    ]
    render: list[Processor]
    if as_json:
        render = [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    else:
        renderer = structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty() and sys.platform != "win32",
            repr_native_str=True,  # Names come from clients, and must not drive the terminal.
            exception_formatter=structlog.dev.plain_traceback,
        )
        render = [renderer]
    structlog.configure(
        common + render,
        structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )

    # Libraries log warnings only: below that, websockets would log each `hello` with its key.
    handler = logging.StreamHandler()
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processors=[strip, *render], foreign_pre_chain=common)
    )
    # Browsers open spare connections and drop them, which is nothing to tell a GM.
    handler.addFilter(lambda record: record.msg != "opening handshake failed")
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
