"""Settings that every page has, for a teacher who shows it or hands it out."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from layouts.engine.link import Link, quoted
from layouts.engine.settings import Switch, Text
from objectives.errors import InputError
from objectives.formula.letters import WORDS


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


def _check_address(text: str) -> None:
    if not re.fullmatch(r"((\w[\w/.-]*)?\?[^\s#]*)?", text):
        raise InputError("must be a page and its settings, such as compare?embed=on")


PROJECTOR = Switch("projector", "Projector")
EMBED = Switch("embed", "Embedded")
PLOT = Text("plot", "The plot to show alone")
HIDE = Keys("hide", "The list of hidden controls")
BACK = Text("back", "The view to go back to", check=_check_address)
# These choices follow the user from page to page, even through a page that has no use for them.
CARRIED = ("head", "axes")


@dataclass(frozen=True)
class Presentation:
    projector: bool
    embed: bool
    hidden: tuple[str, ...]
    plot: str
    back: str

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
        return cls(link.take(PROJECTOR), link.take(EMBED), link.take(HIDE), plot, link.take(BACK))

    def kept_by_reset(self, link: Link) -> set[str]:
        """These settings, and those whose controls are hidden, as nobody could set them again."""
        held = [key for key, control in link.controls.items() if control in self.hidden]
        return {PROJECTOR.key, EMBED.key, HIDE.key, PLOT.key, BACK.key, *self.hidden, *held}

    def report_mistyped(self, link: Link, labels: Mapping[str, str]) -> None:
        """`labels` has every view's keys, since a hidden control may belong to another one."""
        for key in [key for key in self.hidden if key not in link.settings][:5]:
            name = re.sub(r"^\d+\.", "", key)
            in_a_formula = len(name) == 1 or name in WORDS
            if name not in labels and not in_a_formula:
                meant = get_close_matches(key, [*link.settings, *labels], n=1)
                hint = f" Did you mean {quoted(meant[0])}?" if meant else ""
                link.notices.append(f"There is no control {quoted(key)} to hide.{hint}")
