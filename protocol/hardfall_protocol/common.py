"""What messages in both directions are made of."""

from typing import Literal

from msgspec import Struct

from hardfall_protocol.limits import Id, Name
from hardfall_rules import Options

PROTOCOL = 1

Role = Literal["tabletop", "console"]
Ending = Literal["applied", "rejected", "undone", "failed"]


class Message(
    Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True
):
    """One JSON text frame."""


class Token(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The piece on the map that a report is about."""

    id: Id
    name: Name
    hidden: bool = False


class TableOptions(Options, frozen=True):
    """The options of the rules, and when the GM is asked."""

    approval: Literal["never", "always", "serious"] = "serious"
