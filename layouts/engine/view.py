"""A page with one set of settings, and how an edit leads from one view to the next."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from layouts.engine.call import call
from layouts.engine.link import Link, Texts, Upload
from layouts.engine.messages import Edit
from layouts.engine.presentation import CARRIED, Presentation
from layouts.engine.query import open_link
from layouts.engine.scene import Changes, Page
from objectives import Objective
from objectives.errors import InputError

MOST_CHARACTERS = 4000


class View:
    """Making one is quick, since its scene only describes the work."""

    def __init__(self, page: Page, link: Link) -> None:
        self.page, self.link = page, link
        self.scene = page.scene(link)
        self.presentation = Presentation.take(link, self.scene.plots)
        if name := self.presentation.plot:
            plot = self.scene.plots[name]
            self.scene = replace(
                self.scene,
                plots={name: plot},
                texts={"title": call(str, plot.title)},
                out_of_sight=(),
            )

    @classmethod
    def opened(
        cls,
        page: Page,
        query: str,
        upload: Upload | None = None,
        private: Mapping[str, str] = {},
        objectives: tuple[Objective, ...] = (),
    ) -> "View":
        """The view that a link opens, with a notice for whatever in it cannot be used."""
        link = open_link(query)
        link = replace(link, given={**private, **link.given}, upload=upload, objectives=objectives)
        try:
            view = cls(page, link)
        except InputError as error:
            return cls(page, Link({}, notices=[str(error)]))
        link.report_unused()
        link.given = {key: text for key, text in link.given.items() if key in link.settings}
        return view

    @cached_property
    def settings(self) -> dict[str, str]:
        """The chosen settings, and earlier ones that a later view may have a use for again."""
        link = self.link
        # A key with a dot belongs to a panel or a plot, and is dropped with it.
        unused = {k: v for k, v in link.given.items() if k not in link.settings and "." not in k}
        return unused | link.chosen

    @property
    def carried(self) -> dict[str, str]:
        """The chosen settings that follow the user to another page."""
        return {key: self.link.chosen[key] for key in CARRIED if key in self.link.chosen}

    def edited(self, edit: Edit) -> "View":
        """The view after `edit`. If that is refused, it is this view again, with a notice."""
        before = self.settings
        try:
            changes = self._changes(edit)
            given = {key: text for key, text in {**before, **changes}.items() if text is not None}
            return self.with_settings(given, changes.keys() & given)
        except InputError as error:
            same = self.with_settings(before)
            same.link.notices.append(str(error)[:500])
            return same

    def with_settings(self, given: Texts, just_set: Collection[str] = ()) -> "View":
        link = Link(
            given, just_set, self.settings, self.link.upload, objectives=self.link.objectives
        )
        return View(self.page, link)

    def after(self, edits: Iterable[Edit]) -> "View":
        """The view after all the edits, with the notices of them all."""
        view = self
        for edit in edits:
            notices, view = view.link.notices, view.edited(edit)
            view.link.notices[:0] = notices
        return view

    def _changes(self, edit: Edit) -> Changes:
        text = edit.value
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"That is longer than the limit of {MOST_CHARACTERS:,} characters.")
        if edit.key == "reset":
            kept = {*self.presentation.kept_by_reset(self.link), *self.scene.kept_by_reset}
            return dict.fromkeys(self.settings.keys() - kept)
        if place := edit.place:
            if place.plot not in self.scene.plots:
                raise InputError("That plot is no longer on the page.")
            x, y = self.scene.plots[place.plot].axes.extent.point_at(place.across, place.down)
            text = f"{x} {y} {text}"
        action = self.page.actions.get(edit.key)
        return action(self.link, text) if action else {edit.key: text}
