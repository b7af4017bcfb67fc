"""The hardware and the versions that the figures belong to."""

import json
import platform
import re
import sqlite3
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

import psutil

from tests.benchmark.peers import BOARDGAME, program

LIBRARIES = {"d20", "hardfall", "icepool", "msgspec", "cyclopts", "uvloop", "websockets"}


def describe() -> str:
    node = subprocess.check_output([program("node"), "--version"], encoding="utf-8")
    pins = json.loads((BOARDGAME / "package.json").read_bytes())["dependencies"]
    versions = [
        f"Python {platform.python_version()}",
        f"SQLite {sqlite3.sqlite_version}",
        *sorted({f"{d.name} {d.version}" for d in distributions() if d.name in LIBRARIES}),
        f"Node {node.strip().removeprefix('v')}",
        f"boardgame.io {pins['boardgame.io']}",
    ]
    return (
        f"- Hardware: {_processor()}, {psutil.cpu_count()} logical cores "
        f"({psutil.cpu_percent(0.5):.0f}% busy before the run), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, data on {_file_system()}; "
        f"{platform.system()} {platform.release()}\n"
        f"- Versions: {', '.join(versions)}"
    )


def _processor() -> str:
    if sys.platform == "linux":
        info = Path("/proc/cpuinfo").read_text(encoding="utf-8")
        if model := re.search(r"model name\s*: (.+)", info):
            return model[1]
    return platform.processor() or platform.machine()


def _file_system() -> str:
    folder = Path(tempfile.gettempdir()).resolve()
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    kind = max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype
    if kind in ("tmpfs", "ramfs"):
        sys.exit(f"{folder} is in memory, where a sync is free. Set TMPDIR to a folder on a disk.")
    return kind
