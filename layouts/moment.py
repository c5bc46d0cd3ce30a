"""A page with one set of settings, and how edits lead from one such moment to the next."""

from collections.abc import Mapping
from dataclasses import dataclass

from layouts import columns, descent, presentation, upload
from layouts.lanes import costly
from layouts.link import Link, RefusalError, Upload, open_link
from layouts.messages import Edit
from layouts.scene import Page, Scene
from layouts.site import PAGES


@dataclass
class Moment:
    page: Page
    link: Link

    def __post_init__(self) -> None:
        if self.page.trains:
            costly()
        self.scene: Scene = self.page.scene(self.link)
        if self.scene.costly or descent.is_costly(self.scene.runs):
            costly()
        presentation.take(self.link)

    @property
    def remembered(self) -> dict[str, str]:
        """The chosen settings, and earlier ones that a later view may have a use for again."""
        link = self.link
        # A numbered key belongs to a panel, and goes with it.
        dormant = {k: v for k, v in link.given.items() if k not in link.fields and "." not in k}
        return dormant | link.chosen

    def edited(self, edit: Edit) -> "Moment":
        """The moment after `edit`. If that is refused, this one again, with a notice."""
        before, table = self.remembered, self.link.table
        changes: dict[str, str | None]
        try:
            if edit.key == upload.KEY:
                table, changes = upload.decoded(edit.value), {"data": upload.KEY}
                columns.check_readable(table)
                stale = [key for key in before if key.startswith("_") or key == "weight"]
                changes |= dict.fromkeys(stale)
            elif len(edit.value) > 4000:
                raise RefusalError("That is longer than the limit of 4,000 characters.")
            elif edit.key == "reset":
                kept = presentation.outlasting_reset(self.link)
                before = {key: text for key, text in before.items() if key in kept}
                changes = {}
            elif action := self.page.actions.get(edit.key):
                changes = dict(action(self.link, edit.value))
            else:
                changes = {edit.key: edit.value}
            given = {key: text for key, text in (before | changes).items() if text is not None}
            return Moment(self.page, Link(given, changes.keys() & given, before, table))
        except (RefusalError, ValueError) as refusal:
            same = Link(self.remembered, previous=self.remembered, table=self.link.table)
            same.notices.append(str(refusal)[:500])
            return Moment(self.page, same)


def page_at(path: str) -> Page | None:
    return PAGES.get(path.strip("/").casefold().removeprefix("explore"))


def opened(
    path: str, query: str, table: Upload | None = None, choices: Mapping[str, str] = {}
) -> Moment:
    """The moment that a link opens, with a notice for whatever in it cannot be used.

    `choices` are the settings for the `table` that links leave out.
    """
    page, link = page_at(path), open_link(query)
    link.table, link.previous, link.given = table, choices, {**choices, **link.given}
    if page is None:
        link.notices.append(f"There is no page called “{path[:40]}”. This is Explore.")
    try:
        moment = Moment(page or PAGES[""], link)
    except RefusalError as refusal:
        moment = opened(path, query if table else "")
        moment.link.notices[:] = [str(refusal)]
        return moment
    link.report_unused()
    link.given = {k: text for k, text in link.given.items() if k in link.fields or k in choices}
    return moment
