"""Reading a character sheet from a JSON or TOML file."""

import json
import tomllib
from collections import Counter
from pathlib import Path

import msgspec

from hardfall_rules import Sheet
from hardfall_server.errors import HardfallError

MAX_CHARACTERS = 100_000


def read_sheet(path: Path) -> Sheet:
    """The sheet in `path`, whose fields are those of a report's `sheet`."""
    text = _read_text(path)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    try:
        fields = json.loads(text, object_pairs_hook=_once_each) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise HardfallError(
            f"{path} is not valid {'JSON' if is_json else 'TOML'}: {error}"
        ) from None
    try:
        # Not strict, because spreadsheets write 18 as 18.0 or "18".
        return msgspec.convert(fields, Sheet, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:  # JSON can escape half a character.
        raise HardfallError(f"{path} is not a sheet: {error}") from None


def _read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise HardfallError(f"{path} is not UTF-8 text: save it with that encoding") from None
    if len(text) > MAX_CHARACTERS:
        raise HardfallError(f"{path} is too long for a sheet: over {MAX_CHARACTERS:,} characters")
    if not text.strip():
        raise HardfallError(f"{path} is empty")
    return text


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a repeated field, as TOML does, where JSON would keep the last without a word."""
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise ValueError(f"`{name}` is given more than once")
    return dict(pairs)
