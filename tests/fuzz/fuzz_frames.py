"""Fuzzes the frame decoder. See README.md."""

import json
import sys

import atheris

with atheris.instrument_imports(include=["hardfall_protocol", "hardfall_rules"]):
    from hardfall_protocol import ProtocolError, decode, encode

SHEET = {"stamina": 18, "wounds": 23, "max_wounds": 23, "cat_fall_ft": 10, "fall_ft": 4.5}
FELL = {"kind": "fell", "distance": 40, "units": "ft", "delayed": False}
ASKED = {"id": "a", "sheet": SHEET, "circumstances": {"gravity": 0.05, "braced": True}}
REPORT = {"type": "report", "token": {"id": "t", "name": "Mira"}, "basis": "b", **ASKED}
REVISED = {"id": "a", "revision": 1}
MESSAGES = [
    {"type": "hello", "protocol": 1, "key": "k", "role": "console", "instance": "i"},
    {"type": "configure", "options": {"approval": "never", "reflex_save_dc": 15}},
    {**REPORT, "event": FELL, "rolls": {"d20": 6, "dice": [3, 4]}},
    {**REPORT, "event": {"kind": "landed", "distance": 4.5}},
    {**REPORT, "text": "fell 40 ft", "inferred": True},
    {"type": "odds", "event": {"kind": "struck", "by": "melee", "strength_mod": 3}, **ASKED},
    {"type": "decide", "decision": "amend", "event": FELL, "sheet": SHEET, **REVISED},
    {"type": "applied", "marked": True, **REVISED},
    {"type": "stale", "sheet": SHEET, **REVISED},
    {"type": "failed", "reason": "gone", **REVISED},
    {"type": "undo", "id": "a"},
    {"type": "history", "id": "a", "before": 9, "token": "Mira", "limit": 5},
    {"type": "export", "id": "a", "after": 9},
    *({"type": kind, "id": "a"} for kind in ("ping", "list_tables")),
    {"type": "who"},
]
# Each frame is a list of pieces, so that one change replaces a whole name or value.
FRAMES = [json.dumps(message, separators=(" , ", " : ")).split(" ") for message in MESSAGES]
ODDITIES = [
    *("null", "true", "-1", "-0.0", "0.5", "1e308", "1e999", "1e-999", "NaN", "9" * 20, "9" * 5000),
    *('""', '"\\u0000"', '"\\ud800"', '"\\udc00\\ud800"', f'"{"x" * 600}"', "[]", "{}"),
    *("[" * depth + "]" * depth for depth in (100, 900, 990, 5000)),
]
PIECES = [piece.encode() for piece in ODDITIES + sorted({p for frame in FRAMES for p in frame})]


def nearly_a_message(data):
    """A good frame with a few changes. The decoder is C, so coverage cannot lead us to one."""
    pieces = [piece.encode() for piece in data.PickValueInList(FRAMES)]
    for _ in range(data.ConsumeIntInRange(0, 3)):
        place = data.ConsumeIntInRange(0, len(pieces) - 1)
        match data.ConsumeIntInRange(0, 3):
            case 0:
                pieces[place] = data.ConsumeBytes(data.ConsumeIntInRange(0, 12))
            case 1:
                pieces[place] = json.dumps(data.ConsumeUnicode(8)).encode()
            case 2:
                pieces[place] = data.PickValueInList(PIECES[: len(ODDITIES)])
            case _:
                pieces[place] = data.PickValueInList(PIECES)
    return b"".join(pieces)


def check(raw):
    data = atheris.FuzzedDataProvider(raw)
    as_text = data.ConsumeBool()
    frame = nearly_a_message(data) if data.ConsumeIntInRange(0, 3) else data.ConsumeBytes(len(raw))
    try:
        message = decode(frame.decode(errors="surrogateescape") if as_text else frame)
    except ProtocolError as error:
        reply = json.loads(encode(error.reply()))
        assert reply["type"] == "error", frame
    else:
        assert decode(encode(message)) == message, frame


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
