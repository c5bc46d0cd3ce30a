"""What a browser may send, with limits well above anything that the pages do."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from objectives.tables import MOST_BYTES

# The table in use and a new one, each a third larger in base 64.
MOST_BODY_BYTES = 3 * MOST_BYTES

Name = Annotated[str, Field(max_length=200)]
Settings = Annotated[dict[Name, Annotated[str, Field(max_length=4000)]], Field(max_length=400)]
Count = Annotated[int, Field(ge=0, le=10**9)]


class Edit(BaseModel):
    """One use of a control. The browser repeats it until a view confirms its `number`."""

    number: Count
    key: Name
    value: str


class Request(BaseModel):
    path: Annotated[str, Field(max_length=10_000)]
    query: Annotated[str, Field(max_length=10_000)]
    edits: Annotated[list[Edit], Field(max_length=200)]
    table: str | None = None
    # What was chosen for that table on an earlier visit to this page, and is in no link.
    choices: Settings = {}

    @property
    def private(self) -> bool:
        """Whether it carries someone's table."""
        return bool(self.table or self.choices) or any(edit.key == "table" for edit in self.edits)


class Shown(BaseModel):
    """What the server must know of the view on screen."""

    page: Name
    number: Count
    # Settings out of use are remembered too, so that β survives a look at another objective.
    remembered: Settings
    # The edit that brought the table in use.
    table_edit: Count | None = None


class ViewMessage(BaseModel):
    """A view that is on screen, as a sweep or an export names it."""

    page: Name
    values: Settings
    table: str | None = None


class _Prop(BaseModel):
    id: Name
    property: Literal["data"]
    value: Any = None


class _Region(BaseModel):
    id: Annotated[dict[Literal["region"], Name], Field(min_length=1)]
    property: Literal["children"]


class _Plot(BaseModel):
    id: Annotated[dict[Literal["plot"], Name], Field(min_length=1)]
    property: Literal["figure"]


class CallbackBody(BaseModel):
    """The envelope in which Dash's renderer sends a `Request` and a `Shown`."""

    model_config = ConfigDict(extra="forbid")

    output: Name
    outputs: tuple[
        _Prop,
        _Prop,
        Annotated[list[_Region], Field(max_length=100)],
        Annotated[list[_Plot], Field(max_length=100)],
    ]
    inputs: tuple[_Prop]
    state: tuple[_Prop]
    changedPropIds: list[Literal["request.data"]] = []
    parsedChangedPropsIds: list[Name] = []
