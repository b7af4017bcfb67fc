"""The bounds on what a client may send, as types that the decoder enforces."""

from typing import Annotated

from msgspec import Meta

MAX_FRAME_BYTES = 65_536
MAX_PAGE = 200

Id = Annotated[str, Meta(min_length=1, max_length=200)]
Name = Annotated[str, Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=500)]
Basis = Annotated[str, Meta(max_length=2_000)]
Revision = Annotated[int, Meta(ge=1, le=2**31)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
PageSize = Annotated[int, Meta(ge=1, le=MAX_PAGE)]
