"""How a page says what it shows: it turns a link into a scene, and draws nothing yet."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from htpy import Node, fragment

from layouts.engine.cache import cached
from layouts.engine.call import Call, call
from layouts.engine.jobs import Job, total_seconds
from layouts.engine.link import Link, Texts
from layouts.engine.plot import Depth, Extent, Frame, Layer, Plot, frame_of

# When the browser fetches a slider's frames: at once, when the pointer comes near, or not at all.
Sweeping = Literal["ahead", "near", "never"]

# Under this name, all of a scene's panels are exported as one figure.
ALL_PANELS = "panels"


class Slot(NamedTuple):
    """A place on the page whose contents can follow a slider: a read-out or a plot's layer."""

    kind: Literal["text"] | Depth
    name: str


@dataclass(frozen=True)
class Scene:
    """
    layout: makes the page's markup, in which the plots and texts have their places.
    texts: the read-outs. A plain string is escaped.
    jobs: the slow computations that its plots and texts need.
    other_seconds: an estimate of any slow work that is not among the jobs.
    waiting_for: why it has no plots yet, if the user has a choice to make first.
    out_of_sight: the plots and texts that its layout leaves out. Lessons and `figure` can use them.
    kept_by_reset: the keys of the settings that Reset leaves as they are.
    """

    title: str
    layout: Callable[[], Node]
    plots: Mapping[str, Plot] = field(default_factory=dict)
    texts: Mapping[str, Call[Node]] = field(default_factory=dict)
    jobs: Sequence[Job[Any]] = ()
    other_seconds: float = 0
    sweeping: Callable[[str], Sweeping] = lambda _: "ahead"
    waiting_for: str = ""
    out_of_sight: Collection[str] = ()
    kept_by_reset: tuple[str, ...] = ()

    @property
    def seconds(self) -> float:
        """How much work it is, known before any of that work starts."""
        return self.other_seconds + total_seconds(self.jobs)

    @property
    def plots_in_sight(self) -> dict[str, Plot]:
        return {name: plot for name, plot in self.plots.items() if name not in self.out_of_sight}

    @property
    def panels(self) -> list[Plot]:
        """The plots that stand side by side, as Compare's do."""
        return [plot for name, plot in self.plots.items() if name.startswith("panel-")]

    @cached_property
    def contents(self) -> dict[Slot, Call[str]]:
        """The HTML or SVG of each slot."""
        texts = {
            Slot("text", name): call(_html, text)
            for name, text in self.texts.items()
            if name not in self.out_of_sight
        }
        return texts | {
            Slot(depth, name): call(_svg, layer, plot.frame)
            for name, plot in self.plots_in_sight.items()
            for depth, layer in plot.layers.items()
        }


# The new text of each setting that changes, or None to take it back to its default.
Changes = Mapping[str, str | None]
# An action gets the settings in use, and the text that its control sent.
Action = Callable[[Link, str], Changes]


class Example(NamedTuple):
    """A ready-made experiment: the settings of its link, and what it shows."""

    name: str
    claim: str
    settings: Texts


@dataclass(frozen=True)
class Page:
    """An edit goes to the action of its key, or else sets the setting of that key.

    opening: the settings with which the navigation opens it.
    """

    path: str
    name: str
    scene: Callable[[Link], Scene]
    actions: Mapping[str, Action] = field(default_factory=dict)
    opening: Texts = field(default_factory=dict)


# Read-outs differ from student to student, and would push the costly pictures out of a common
# cache. Both caches count bytes, with an allowance for the key.
@cached(3_000_000, size=lambda html: 2 * len(html) + 1000)
def _html(text: Call[Node]) -> str:
    return "".join(fragment[text()].iter_chunks())


def _svg(layer: Call[Layer], frame: Call[Frame]) -> str:
    return _encoded_svg(layer, frame_of(frame).extent).decode()


@cached(16_000_000, size=lambda svg: len(svg) + 1000)
def _encoded_svg(layer: Call[Layer], extent: Extent) -> bytes:
    # One minus sign would make Python store the whole string at two bytes a character.
    return layer().svg(extent).encode()
