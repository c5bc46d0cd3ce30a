"""What goes between the browser and the server. `assets/types.d.ts` has the same types.

The limits lie well above anything that the pages send.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypedDict

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from layouts.engine.plot import Trace
from objectives.errors import InputError
from objectives.tables import MOST_BYTES

# A table is a third larger in base 64.
MOST_BODY_BYTES = 3 * MOST_BYTES // 2

Name = Annotated[str, Field(max_length=200)]
Digests = Annotated[list[Name], Field(max_length=400)]
Share = Annotated[float, Field(ge=0, le=1)]


@contextmanager
def reading_request() -> Iterator[None]:
    """A ValidationError in here is the sender's fault. Anywhere else it is a bug."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        field = ".".join(map(str, fault["loc"])) or "The request"
        raise InputError(f"{field}: {fault['msg']}") from None


class Place(BaseModel):
    """A point of a plot, as shares of its width and height from the top left corner."""

    plot: Name
    across: Share
    down: Share


class Edit(BaseModel):
    """One use of a control. With a place, its action gets "x y" before the value."""

    key: Name
    value: str
    place: Place | None = None


class ViewRequest(BaseModel):
    """The view on screen, and the edits that the server has yet to confirm."""

    page: Name
    settings: Annotated[dict[Name, Annotated[str, Field(max_length=8000)]], Field(max_length=400)]
    edits: Annotated[list[Edit], Field(max_length=50)] = []
    table: Base64Bytes | None = Field(default=None, repr=False)


class UpdateRequest(ViewRequest):
    # These name the figures, and their backgrounds, that the browser already has.
    known: Digests = []
    # Until Plotly has arrived, the page needs its plots as SVG.
    with_svg: bool = False


class SweepRequest(ViewRequest):
    slider: Name
    stops: Annotated[list[Annotated[int, Field(ge=0)]], Field(min_length=1, max_length=400)]
    known: Digests = []


class ExportRequest(ViewRequest):
    plot: Name
    kind: Literal["figure", "csv", "python", "pytorch", "sliders", "page"]
    # These are the sliders that stay live in a saved page.
    sliders: Annotated[list[Name], Field(max_length=40)] = []


class ViewState(TypedDict):
    """All that the browser keeps of a view. It sends the page and the settings back."""

    page: str
    settings: dict[str, str]
    title: str
    query: str
    notices: list[str]
    lacks_table: bool


class Figure(TypedDict):
    """A Plotly figure. The background's traces come first, and are None if they are known."""

    digest: str
    background_digest: str
    background: list[Trace] | None
    data: list[Trace]
    layout: dict[str, Any]


class Update(TypedDict):
    view: ViewState
    html: str
    figures: dict[str, Figure]


class Track(TypedDict):
    """A slot's contents at each stop: just one if they are all the same, or None if known."""

    kind: str
    name: str
    digest: str
    contents: list[str] | None


class Sweep(TypedDict):
    """`values` has, for each of the `stops`, the settings that move with the slider."""

    stops: list[int]
    values: list[dict[str, str]]
    tracks: list[Track]
