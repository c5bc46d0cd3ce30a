"""Lines, areas, dots and labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from layouts.engine.formatting import literal
from layouts.engine.plot import Extent, Pin, Trace
from layouts.figures.layer import UNITS, Mark, packed, stretched
from layouts.figures.palette import INK
from layouts.figures.series import Notation, Series
from objectives.base import Array

GAP = np.full((1, 2), np.nan)


def joined(lines: Sequence[Array]) -> Array:
    """Several polylines as one array of points, with a row of NaN between them."""
    return np.concatenate([piece for line in lines for piece in (line, GAP)] or [GAP])


def path_data(points: Array, extent: Extent) -> str:
    """An SVG path through `points` that lifts the pen at NaN. Relative steps compress well."""
    drawn = np.isfinite(points[:, 0] + points[:, 1])
    starts = (drawn & ~np.append(False, drawn[:-1]))[drawn]
    at = np.rint(np.clip(extent.fractions(points[drawn]), -9, 10) * UNITS).astype(int)
    steps = np.diff(at, axis=0, prepend=[[0, 0]])
    template = "".join(["m%d %d" if start else " %d %d" for start in starts.tolist()])
    return template % tuple(steps.ravel().tolist())


def scatter(points: Array, **style: object) -> Trace:
    x, y = np.reshape(points, (-1, 2)).T
    return {"type": "scatter", "x": _exact(x), "y": _exact(y), "hoverinfo": "skip", **style}


def _exact(values: Array) -> object:
    """Packed, unless single precision would blur values that lie close together."""
    finite = values[np.isfinite(values)]
    close = finite.size and np.abs(finite).max() > 1000 * np.ptp(finite)
    return values.tolist() if close else packed(values)


@dataclass(frozen=True)
class Lines(Mark):
    """A polyline, broken wherever a point is NaN. One with a `name` answers the pointer."""

    points: Array
    colour: str = INK
    width: float = 1.5
    dash: tuple[int, ...] = ()
    name: str = ""
    notations: tuple[Notation, Notation] | None = None

    def traces(self) -> list[Trace]:
        dash = ",".join(f"{length}px" for length in self.dash) or "solid"
        line = {"color": self.colour, "width": self.width, "dash": dash, "simplify": False}
        trace = scatter(self.points, mode="lines", line=line)
        if self.name:
            template = "%{fullData.name}<br>%{y:.4~g} at %{x:.4~g}<extra></extra>"
            if self.notations:
                across, up = self.notations
                trace["text"] = [f"{up.text(y)} at {across.text(x)}" for x, y in self.points]
                template = "%{fullData.name}<br>%{text}<extra></extra>"
            trace |= {
                "name": literal(self.name),
                "hoverinfo": "all",
                "hovertemplate": template,
            }
        return [trace]

    def series(self) -> list[Series]:
        return [Series(self.name, self.points, notations=self.notations)] if self.name else []

    def shapes(self, extent: Extent) -> str:
        dash = f' stroke-dasharray="{" ".join(map(str, self.dash))}"' if self.dash else ""
        return (
            f'<path fill="none" stroke="{self.colour}" stroke-width="{self.width}"{dash} '
            f'd="{path_data(self.points, extent)}"/>'
        )


@dataclass(frozen=True)
class Area(Mark):
    """A filled region, holes and all."""

    region: BaseGeometry
    colour: str

    def outline(self) -> Array:
        return joined(self._rings())

    def traces(self) -> list[Trace]:
        style = {"mode": "none", "fill": "toself", "fillcolor": self.colour}
        return [scatter(self._circuit(), **style)]

    def shapes(self, extent: Extent) -> str:
        return f'<path fill="{self.colour}" d="{path_data(self._circuit(), extent)}"/>'

    def _rings(self) -> list[Array]:
        polygons = shapely.get_parts(shapely.orient_polygons(self.region))
        return [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons)]

    def _circuit(self) -> Array:
        # Plotly fills each broken piece by itself, which would fill the holes. One path that
        # returns to the same point after each ring encloses exactly the region.
        rings = self._rings()
        return np.concatenate([piece for r in rings for piece in (r, rings[0][:1])] or [GAP])


@dataclass(frozen=True)
class Dots(Mark):
    points: Array
    colour: str = INK
    size: float = 6
    rim: str | None = None
    name: str = ""

    def series(self) -> list[Series]:
        return [Series(self.name, self.points, scattered=True)] if self.name else []

    def traces(self) -> list[Trace]:
        rim = {"color": self.rim, "width": 1} if self.rim else {"width": 0}
        marker = {"color": self.colour, "size": self.size, "line": rim}
        named = {"name": literal(self.name)} if self.name else {}
        return [scatter(self.points, mode="markers", marker=marker, cliponaxis=False, **named)]

    def overlay(self, extent: Extent) -> str:
        # A line of no length with round ends stays round however the plot is stretched.
        points = np.reshape(self.points, (-1, 2))
        points = points[extent.holds(points)]
        data = path_data(np.stack([points, points, points * np.nan], axis=1).reshape(-1, 2), extent)
        discs = [(self.rim, self.size + 1), (self.colour, self.size - 1)]
        paths = (
            f'<path stroke="{colour}" stroke-width="{size}" stroke-linecap="round" d="{data}"/>'
            for colour, size in (discs if self.rim else [(self.colour, self.size)])
        )
        return stretched("".join(paths))


@dataclass(frozen=True)
class Labels(Mark):
    """Text centred on points, with a pale halo that keeps it legible on any colour."""

    points: Array
    words: Sequence[str]
    bold: bool = False

    def traces(self) -> list[Trace]:
        halo = ", ".join(["0 0 2px white"] * 4)
        font = {"color": INK, "size": 11, "shadow": halo, "weight": 700 if self.bold else 400}
        words = [literal(word) for word in self.words]
        return [scatter(self.points, mode="text", text=words, textfont=font)]

    def overlay(self, extent: Extent) -> str:
        points = np.reshape(self.points, (-1, 2))
        places = zip(
            extent.fractions(points).tolist(), extent.holds(points), self.words, strict=True
        )
        texts = (
            f'<text x="{x:.2%}" y="{y:.2%}" dy=".25em">{literal(word)}</text>'
            for (x, y), inside, word in places
            if inside
        )
        return f'<g class="labels" font-weight="{700 if self.bold else 400}">{"".join(texts)}</g>'


@dataclass(frozen=True)
class Star(Mark):
    point: Array

    def traces(self) -> list[Trace]:
        star = {
            "symbol": "star",
            "size": 16,
            "color": "white",
            "line": {"color": INK, "width": 1.4},
        }
        unlisted = {"name": "target", "showlegend": False}
        return [scatter(self.point, mode="markers", marker=star, cliponaxis=False, **unlisted)]

    def overlay(self, extent: Extent) -> str:
        x, y = extent.fractions(self.point)
        outline = "M2.5-3.5H10.7L4.1 1.3 6.6 9.1 0 4.3-6.6 9.1-4.1 1.3-10.7-3.5H-2.5L0-11.2Z"
        star = f'<path d="{outline}" fill="white" stroke="{INK}" stroke-width="1.4"/>'
        return f'<svg x="{x:.2%}" y="{y:.2%}">{star}</svg>' if extent.holds(self.point) else ""


@dataclass(frozen=True)
class Pinned(Mark):
    """A pin in an exported figure. On the page it is a button instead."""

    pin: Pin

    def series(self) -> list[Series]:
        return [Series(self.pin.name, np.array(self.pin.point))]

    def traces(self) -> list[Trace]:
        disc = {"size": 19, "color": INK, "line": {"color": "white", "width": 1.5}}
        letter = {"text": [self.pin.letter], "textfont": {"color": "white", "weight": 700}}
        style = {"mode": "markers+text", "marker": disc, "cliponaxis": False, "name": self.pin.name}
        return [scatter(self.pin.point, **letter, **style, showlegend=False)]


@dataclass(frozen=True)
class Data(Mark):
    """It draws nothing, and holds for export the numbers that other marks only sketch."""

    numbers: Series

    def series(self) -> list[Series]:
        return [self.numbers]
