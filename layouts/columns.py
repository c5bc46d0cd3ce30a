"""The role of each column of an uploaded table: suggested, shown, and chosen by the user."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from dash import html
from markupsafe import Markup

from layouts import controls, upload
from layouts.cache import remembered
from layouts.fields import Choice, Switch
from layouts.link import Changes, Link, Upload
from layouts.scene import Action, Scene, part
from layouts.text import count
from objectives import tables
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
    sheets: tuple[str, ...]
    sheet: str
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
    sheets = dict(enumerate(usual.sheets))
    first = str(usual.sheets.index(usual.sheet)) if isinstance(usual, Table) and usual.sheet else ""
    sheet = link.take(Choice(SHEET, "Sheet", first, {str(i): name for i, name in sheets.items()}))
    name = None if sheet == first else sheets[int(sheet)]
    table = _read(file, name, None)
    guess = isinstance(table, TableError) or table.has_header
    if (header := link.take(Switch(HEADER, "The first row names the columns", guess))) != guess:
        table = _read(file, name, header)
    if isinstance(table, TableError):
        return Selection(task, usual.sheets, sheet, problem=str(table))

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
    return Selection(task, usual.sheets, sheet, table, main, features, all(chosen), reasons)


def check_readable(file: Upload) -> None:
    """Refuse a file in which no choice of sheet could find a table."""
    table = _read(file, None, None)
    if isinstance(table, TableError) and len(table.sheets) < 2:
        raise table


@remembered(3)
def _read(file: Upload, sheet: str | None, header: bool | None) -> Table | TableError:
    try:
        return tables.read_table(file.content, sheet=sheet, header=header)
    except TableError as error:
        return error


@remembered(1)
def _suggested(task: Task, table: Table) -> Suggestion:
    return task.suggest(table)


_unhelpful = remembered(1)(tables.unhelpful_features)


def actions(task: Task, *dependent: str) -> dict[str, Action]:
    """What the preview's controls do. The `dependent` settings start afresh with other data."""
    afresh = dict.fromkeys(dependent)

    def read_again(key: str, link: Link, text: str) -> Changes:
        chosen = (k for k in link.given if k.startswith("_") and k != SHEET)
        return afresh | dict.fromkeys(chosen) | {key: text}

    def give_role(link: Link, text: str) -> Changes:
        """The text is "3 label", or "" to accept the suggestion."""
        if link.table is None:
            return {}
        column, _, role = text.partition(" ")
        if role in (FEATURE, LEFT_OUT):
            return {f"_use{column}": "on" if role == FEATURE else "off"}
        main = dict(zip(task.roles, map(str, take(link, link.table, task).main), strict=False))
        if role in main:
            # A column that already has the other role trades places, as x does with y.
            main = {r: main[role] if c == column else c for r, c in main.items()} | {role: column}
        return afresh | {f"_{role}": column for role, column in main.items()}

    return {"role": give_role, **{key: partial(read_again, key) for key in (SHEET, HEADER)}}


def preview(selection: Selection, account: str = "") -> Markup:
    """The first rows under their roles, with what the user has to do or know."""
    table, task = selection.table, selection.task
    tools = [_sheet_list(selection)] if len(selection.sheets) > 1 else []
    tools.append(
        Markup('<button class="switch" role="switch" data-key="{}">{}</button>').format(
            HEADER, "The first row names the columns"
        )
    )
    if selection.problem:
        lead = Markup('<p class="alarm" role="alert">{}</p>').format(selection.problem)
        if selection.remedy:
            button = (
                '<p><button class="button primary" data-key="{1}" data-value="{2}">{0}</button>'
            )
            lead += Markup(button).format(*selection.remedy)
    elif table and not selection.confirmed:
        lead = Markup(
            '<p class="row"><button class="button primary" data-key="role" data-value="">{}'
            "</button>This is a suggestion. Accept it, or choose another {} below.</p>"
        ).format(
            task.start.format(*(table.names[i] for i in selection.main)), " or ".join(task.roles)
        )
    else:
        lead = Markup("<p>{}</p>").format(account)
    return Markup('{}{}<div class="row">{}<span class="hint">{}</span></div>').format(
        lead,
        _first_rows(selection, table) if table else "",
        Markup().join(tools),
        " ".join([f"The file has {count(table.rows, 'row')}.", *table.notes]) if table else "",
    )


def _sheet_list(selection: Selection) -> Markup:
    options = (
        Markup('<option value="{}">{}</option>').format(*sheet)
        for sheet in enumerate(selection.sheets)
    )
    return Markup('<label class="select">Sheet<select data-select="{}">{}</select></label>').format(
        SHEET, Markup().join(options)
    )


def _first_rows(selection: Selection, table: Table) -> Markup:
    roles = [selection.role(i) for i in range(len(table.names))]

    def row(tag: str, cells: object) -> Markup:
        cell = Markup('<{0} data-role="{1}">{2}</{0}>')
        written = (cell.format(tag, *pair) for pair in zip(roles, cells, strict=True))  # type: ignore[call-overload]
        return Markup("<tr>{}</tr>").format(Markup().join(written))

    headings = [_heading(selection, i, name) for i, name in enumerate(table.names)]
    return Markup(
        '<div class="table columns" tabindex="0"><table><thead>{}</thead><tbody>{}</tbody></table>'
        "</div>"
    ).format(row("th", headings), Markup().join(row("td", cells) for cells in table.preview))


def _heading(selection: Selection, column: int, name: str) -> Markup:
    task, own = selection.task, selection.role(column)
    others = [FEATURE, LEFT_OUT] if task.has_features else [LEFT_OUT]
    options = (
        Markup('<option value="{} {}"{}>{}</option>').format(
            column, role, " selected" * (role == own), role
        )
        # A main role is taken from a column by giving it to another.
        for role in [*task.roles, *([] if own in task.roles else others)]
    )
    reason = selection.reasons.get(column, "") if own == LEFT_OUT else ""
    return Markup(
        '<select id="role-{}" data-select="role" aria-label="The role of {name}">{}</select>'
        "<span>{name}</span><small>{}</small>"
    ).format(column, Markup().join(options), reason, name=name)


def waiting(title: str, selection: Selection, default: str, sets: Mapping[str, str]) -> Scene:
    """What a page shows until its table's columns are settled."""
    keys = " and ".join(f'"_{role}"' for role in selection.task.roles)
    advice = f"The table's columns are in doubt; give the position of {keys} in the settings."
    regions = {"page": part(_waiting_layout, title, default, tuple(sets.items()))}
    texts = {"table": part(preview, selection)}
    return Scene(title, regions, texts=texts, swept=(), waiting_for=selection.problem or advice)


def _waiting_layout(title: str, default: str, sets: tuple[tuple[str, str], ...]) -> html.Div:
    side = [html.H1(title), *upload.chooser(default, dict(sets))]
    return controls.workspace(side, controls.text("table", "stack"), [])
