"""The role of each column of an uploaded table: suggested, shown, and chosen by the user."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.components.arrangement import fold, row, workspace
from layouts.engine.cache import cached
from layouts.engine.formatting import count
from layouts.engine.link import Link, Upload
from layouts.engine.scene import Action, Changes, Scene
from layouts.engine.settings import Choice, Switch
from layouts.pages.parts import upload
from objectives import tables
from objectives.errors import InputError
from objectives.tables import Suggestion, Table, TableError

FEATURE, LEFT_OUT = "feature", "left out"
SHEET, HEADER = "_sheet", "_header"


@dataclass(frozen=True)
class Task:
    """What a page does with a table.

    roles: those that exactly one column has, such as the label. `_label` then holds its position.
    start: the words on the button, with a place for the name of each of those columns.
    """

    roles: tuple[str, ...]
    suggest: Callable[[Table], Suggestion]
    start: str
    has_features: bool


TRAIN = Task(("label",), tables.suggest_label, "Train to predict “{0}”", has_features=True)
FIT = Task(("x", "y"), tables.suggest_pair, "Fit “{1}” against “{0}”", has_features=False)


class Remedy(NamedTuple):
    """A button that solves a problem, by giving `text` to the setting `key`."""

    label: str
    key: str
    text: str


@dataclass(frozen=True)
class Selection:
    """A table with a role for each column. It has no table if its sheet cannot be read.

    confirmed: whether the user has chosen the main columns, or they are beyond doubt.
    reasons: why some columns started as left out, by position.
    """

    task: Task
    sheet: Choice
    header: Switch
    table: Table | None = None
    main: tuple[int, ...] = ()
    features: tuple[int, ...] = ()
    confirmed: bool = False
    reasons: Mapping[int, str] = field(default_factory=dict, compare=False)
    problem: str = ""
    remedy: Remedy | None = None

    @property
    def ready(self) -> bool:
        return self.confirmed and not self.problem

    def role(self, column: int) -> str:
        if column in self.main:
            return self.task.roles[self.main.index(column)]
        return FEATURE if column in self.features else LEFT_OUT

    def refused(self, problem: str, remedy: Remedy | None = None) -> "Selection":
        return replace(self, problem=problem, remedy=remedy)


def take(link: Link, file: Upload, task: Task) -> Selection:
    """The table on the chosen sheet, and its columns' roles."""
    usual = _read(file, None, None)
    sheets = {str(i): name for i, name in enumerate(usual.sheets)}
    first = str(usual.sheets.index(usual.sheet)) if isinstance(usual, Table) and usual.sheet else ""
    sheet = Choice(SHEET, "Sheet", first, sheets)
    name = None if (position := link.take(sheet)) == first else sheets[position]
    table = _read(file, name, None)
    guess = isinstance(table, TableError) or table.has_header
    header = Switch(HEADER, "The first row names the columns", guess)
    if link.take(header) != guess:
        table = _read(file, name, not guess)
    if isinstance(table, TableError):
        return Selection(task, sheet, header, problem=str(table))

    suggested = _suggested(task, table)
    positions = {str(i): name for i, name in enumerate(table.names)}
    chosen = [
        link.take(Choice(f"_{role}", role, str(i) if suggested.certain else "", positions))
        for role, i in zip(task.roles, suggested.columns, strict=True)
    ]
    main = tuple(map(int, chosen)) if all(chosen) else suggested.columns
    reasons = _unhelpful(table, main[0]) if task.has_features else {}
    features = tuple(
        i
        for i, name in enumerate(table.names if task.has_features else ())
        if i not in main and link.take(Switch(f"_use{i}", name, default=i not in reasons))
    )
    return Selection(task, sheet, header, table, main, features, all(chosen), reasons)


@cached(3)
def _read(file: Upload, sheet: str | None, header: bool | None) -> Table | TableError:
    try:
        return tables.read_table(file.content, sheet=sheet, header=header)
    except TableError as error:
        return error


@cached(1)
def _suggested(task: Task, table: Table) -> Suggestion:
    return task.suggest(table)


_unhelpful = cached(1)(tables.unhelpful_features)


def actions(task: Task, *dependent: str) -> dict[str, Action]:
    """What the preview's controls do. The `dependent` settings start afresh with other data."""
    afresh = dict.fromkeys(dependent)

    def use_upload(link: Link, _: str) -> Changes:
        """A file is refused only if no choice of sheet could find a table in it."""
        if link.upload is None:
            raise InputError("The file is empty.")
        if isinstance(table := _read(link.upload, None, None), TableError) and not table.sheets[1:]:
            raise table
        return (
            afresh
            | dict.fromkeys(k for k in link.given if k.startswith("_"))
            | {"data": upload.TABLE}
        )

    def read_again(key: str, link: Link, text: str) -> Changes:
        chosen = (k for k in link.given if k.startswith("_") and k != SHEET)
        return afresh | dict.fromkeys(chosen) | {key: text}

    def give_role(link: Link, text: str) -> Changes:
        """The text is "3 label", or "" to accept the suggestion."""
        if link.upload is None:
            return {}
        column, _, role = text.partition(" ")
        if role in (FEATURE, LEFT_OUT):
            return {f"_use{column}": "on" if role == FEATURE else "off"}
        main = dict(zip(task.roles, map(str, take(link, link.upload, task).main), strict=False))
        if role in main:
            # A column that already has the other role trades places, as x does with y.
            main = {r: main[role] if c == column else c for r, c in main.items()} | {role: column}
        return afresh | {f"_{role}": column for role, column in main.items()}

    return {
        "upload": use_upload,
        "role": give_role,
        **{key: partial(read_again, key) for key in (SHEET, HEADER)},
    }


def preview(selection: Selection, account: Node = None) -> Node:
    """The first rows under their roles, with what the user has to do or know."""
    table, task = selection.table, selection.task
    lead: Node = None
    if selection.problem:
        remedy = selection.remedy and controls.button(*selection.remedy, ".button.primary")
        lead = row(h.p(".alarm", role="alert")[selection.problem], remedy)
    elif table and not selection.confirmed:
        accept = task.start.format(*(table.names[i] for i in selection.main))
        hint = (
            f"This is a suggestion. Accept it, or choose another {' or '.join(task.roles)} below."
        )
        lead = row(controls.button(accept, "role", style=".button.primary"), h.p[hint])
    notes = " ".join([f"The file has {count(table.rows, 'row')}.", *table.notes] if table else [])
    sheets = len(selection.sheet.options) > 1 and controls.select(selection.sheet)
    rows = [
        table is not None and _first_rows(selection, table),
        row(sheets, controls.switch(selection.header), h.p(".hint")[notes]),
    ]
    if not (table and selection.ready):
        return h.div("#choosing.stack")[lead, rows]
    # Once the choice is made, the rows fold away and leave the screen to the results.
    roles = [
        f"{role} “{table.names[i]}”" for role, i in zip(task.roles, selection.main, strict=True)
    ]
    left_out = [f"“{name}”" for i, name in enumerate(table.names) if selection.role(i) == LEFT_OUT]
    if task.has_features and left_out:
        roles.append(f"left out {', '.join(left_out[:5])}{' and more' * (len(left_out) > 5)}")
    return h.div("#chosen")[h.p[account], fold(f"Columns: {'; '.join(roles)}", rows)]


def _first_rows(selection: Selection, table: Table) -> Node:
    roles = [selection.role(i) for i in range(len(table.names))]
    # The main columns come first, where they are seen without scrolling.
    order = [*selection.main, *(i for i in range(len(roles)) if i not in selection.main)]
    headings = (h.th(data_role=roles[i])[_heading(selection, i, table.names[i])] for i in order)
    body = (h.tr[(h.td(data_role=roles[i])[cells[i]] for i in order)] for cells in table.preview)
    return h.div(".table.columns", tabindex="0")[h.table[h.thead[h.tr[headings]], h.tbody[body]]]


def _heading(selection: Selection, column: int, name: str) -> Node:
    task, own = selection.task, selection.role(column)
    # A main role is taken from a column by giving it to another.
    others = [] if own in task.roles else [FEATURE, LEFT_OUT] if task.has_features else [LEFT_OUT]
    options = {f"{column} {role}": role for role in [*task.roles, *others]}
    return [
        controls.menu(
            "role",
            options,
            f"{column} {own}",
            id=f"role-{column}",
            aria_label=f"The role of {name}",
        ),
        h.span[name],
        own == LEFT_OUT and h.small[selection.reasons.get(column)],
    ]


def waiting(title: str, selection: Selection, data: Choice) -> Scene:
    """What a page shows until its table's columns are settled."""
    arguments = " and ".join(f"`{role}`" for role in selection.task.roles)
    advice = f"The table's columns are in doubt; name them with {arguments}."
    return Scene(
        title,
        lambda: workspace([h.h1[title], upload.chooser(data)], preview(selection)),
        waiting_for=selection.problem or advice,
    )
