"""Settings that every page has, for a teacher who shows it or hands it out."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from layouts.engine.link import Link, quoted
from layouts.engine.settings import Switch, Text
from objectives.errors import InputError


@dataclass(frozen=True)
class Keys:
    """A setting that lists other settings, by their keys."""

    key: str
    label: str
    default: tuple[str, ...] = ()

    def parse(self, text: str) -> tuple[str, ...]:
        keys = tuple(text.casefold().replace(",", " ").split())
        if len(keys) > 100 or not all(re.fullmatch("[a-z0-9._]+", key) for key in keys):
            raise InputError("must be keys of the link, parted by commas")
        return keys

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


PROJECTOR = Switch("projector", "Projector")
EMBED = Switch("embed", "Embedded")
PLOT = Text("plot", "The plot to show alone")
HIDE = Keys("hide", "The list of hidden controls")
# These choices follow the user from page to page, even through a page that has no use for them.
CARRIED = ("head", "axes")


@dataclass(frozen=True)
class Presentation:
    projector: bool
    embed: bool
    hidden: tuple[str, ...]
    plot: str

    @classmethod
    def take(cls, link: Link, plots: Collection[str]) -> "Presentation":
        for key in CARRIED:
            if key in link.given and key not in link.settings:
                link.take(Text(key, key))
        if (plot := link.take(PLOT).casefold()) and plot not in plots:
            link.notices.append(
                f"This view has no plot {quoted(plot)}. It has: {', '.join(plots)}."
            )
            plot = ""
        link.record(PLOT, plot)
        return cls(link.take(PROJECTOR), link.take(EMBED), link.take(HIDE), plot)

    @property
    def kept_by_reset(self) -> set[str]:
        """These settings, and those whose controls are hidden, as nobody could set them again."""
        return {PROJECTOR.key, EMBED.key, HIDE.key, PLOT.key, *self.hidden}
