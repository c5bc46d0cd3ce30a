"""How a page says what it shows.

A page turns a link into a `Scene` of `Part`s: calls that are described but not yet made. Parts
compare equal when their arguments do, so comparing two scenes tells what must be drawn again,
both after an edit and along a slider.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeVar

from layouts.cache import remembered
from layouts.descent import Run
from layouts.figures.frame import Frame, Margin
from layouts.figures.layer import Figure, Layer
from layouts.figures.relief import Relief
from layouts.figures.series import Series
from layouts.link import Changes, Link

P = ParamSpec("P")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Part(Generic[T_co]):
    function: Callable[..., T_co] = field(repr=False)
    name: str
    args: tuple[Any, ...]
    kwargs: tuple[tuple[str, Any], ...]

    def __call__(self) -> T_co:
        return self.function(*self.args, **dict(self.kwargs))


def part(function: Callable[P, T_co], /, *args: P.args, **kwargs: P.kwargs) -> Part[T_co]:
    """Describe the call of a pure function on hashable arguments."""
    return Part(function, function.__qualname__, args, tuple(kwargs.items()))


EMPTY = part(str)


@dataclass(frozen=True)
class Plot:
    """Sliders move the `ground` and the `action`. The `frame` between them holds still.

    The `tooltips` show nothing during a drag, so they are not drawn ahead.
    """

    title: str
    frame: Part[Frame | Relief]
    ground: Part[Layer] | None = None
    action: Part[Layer] | None = None
    tooltips: Part[Layer] | None = None

    @property
    def layers(self) -> dict[str, Part[Layer]]:
        both = {"ground": self.ground, "action": self.action}
        return {name: layer for name, layer in both.items() if layer}

    @property
    def margin(self) -> Margin:
        return _frame(self.frame).margin

    def figure(self, name: str = "") -> Figure:
        """Its `meta` also holds the words that a screen reader gets in place of the picture."""
        frame, layers = _frame(self.frame), {depth: _layer(p) for depth, p in self.layers.items()}
        figure = frame.figure(**layers, name=name)
        if self.tooltips:
            figure["data"] += self.tooltips().traces(f"tooltips{name}")
        marks = [mark for layer in layers.values() for mark in layer.marks] + [*frame.marks]
        summary = " ".join(sentence for mark in marks for sentence in mark.sentences())
        words = {"title": self.title, "summary": summary}
        figure["layout"]["meta"] = figure["layout"].get("meta", {}) | words
        return figure

    def series(self) -> list[Series]:
        marks = [mark for draw in self.layers.values() for mark in draw().marks]
        return [series for mark in [*marks, *self.frame().marks] for series in mark.series()]


@remembered(240)
def _layer(layer: Part[Layer]) -> Layer:
    return layer().settled()


@remembered(64)
def _frame(frame: Part[Frame | Relief]) -> Frame | Relief:
    drawn = frame()
    return (
        replace(drawn, marks=Layer(drawn.marks).settled().marks)
        if isinstance(drawn, Frame)
        else drawn
    )


@dataclass(frozen=True)
class Scene:
    """What fills each named place on a page.

    regions: Dash components, which hold the other places. The outermost is called "page".
    texts: read-outs. A plain string is escaped; Markup is not.
    runs: the descents that it shows, which a sweep works out for all its stops at once.
    swept: the only sliders cheap enough to draw ahead, if not all are. The rest act on release.
    next_edit: the key and value that the browser should send next, to carry on a long job.
    costly: whether drawing it, apart from its runs, may hold up other people's answers.
    waiting_for: why it has no plots yet, if the user has a choice to make first.
    """

    title: str
    regions: Mapping[str, Part[Any]]
    plots: Mapping[str, Plot] = field(default_factory=dict)
    texts: Mapping[str, Part[str]] = field(default_factory=dict)
    runs: Sequence[Run] = ()
    swept: Collection[str] | None = None
    next_edit: tuple[str, str] | None = None
    costly: bool = False
    waiting_for: str = ""

    def sweeps(self, key: str) -> bool:
        """Whether a slider with this key is drawn ahead."""
        return self.swept is None or key in self.swept

    @cached_property
    def live_parts(self) -> dict[str, Part[Any]]:
        """Everything that can follow a slider, by the name of its slot in the browser."""
        layers = {
            f"{name}/{depth}": layer
            for name, plot in self.plots.items()
            for depth, layer in plot.layers.items()
        }
        return {**layers, **self.texts}


# From the settings in use and the control's argument, to the settings that change.
Action = Callable[[Link, str], Changes]


@dataclass(frozen=True)
class Page:
    path: str
    name: str
    scene: Callable[[Link], Scene]
    actions: Mapping[str, Action] = field(default_factory=dict)
    # A page that trains networks is answered in a lane of its own.
    trains: bool = False
