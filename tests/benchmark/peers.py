"""Installs what Hardfall is compared with, beside the benchmark and nowhere else."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
BOARDGAME = HERE / "boardgame"
PACKAGES = HERE / ".peers"


def install() -> None:
    requirements = HERE / "requirements.txt"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", PACKAGES]
    _install([*pip, "--requirement", requirements], requirements, PACKAGES)
    sys.path.append(str(PACKAGES))

    npm = [program("npm"), "ci", "--no-audit", "--no-fund"]
    _install(npm, BOARDGAME / "package-lock.json", BOARDGAME / "node_modules")


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"The benchmark needs {name} on the PATH.")


def _install(command: list[str | Path], pins: Path, folder: Path) -> None:
    """Runs `command`, unless `folder` was filled from the same `pins`."""
    stamp = folder / ".installed"
    if stamp.exists() and stamp.read_bytes() == pins.read_bytes():
        return
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run(command, cwd=pins.parent, stdout=sys.stderr, check=True)
    shutil.copy(pins, stamp)
