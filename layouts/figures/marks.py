"""Lines, areas, dots and labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from layouts.figures.layer import UNITS, Extent, Mark, Trace, packed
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
                "name": escape(self.name, quote=False),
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
        named = {"name": escape(self.name, quote=False)} if self.name else {}
        return [scatter(self.points, mode="markers", marker=marker, cliponaxis=False, **named)]

    def shapes(self, extent: Extent) -> str:
        # A line of no length with round ends stays round however the plot is stretched.
        points = np.reshape(self.points, (-1, 2))
        data = path_data(np.stack([points, points, points * np.nan], axis=1).reshape(-1, 2), extent)
        discs = [(self.rim, self.size + 1), (self.colour, self.size - 1)]
        return "".join(
            f'<path stroke="{colour}" stroke-width="{size}" stroke-linecap="round" d="{data}"/>'
            for colour, size in (discs if self.rim else [(self.colour, self.size)])
        )


@dataclass(frozen=True)
class Labels(Mark):
    """Text centred on points, with a pale halo that keeps it legible on any colour."""

    points: Array
    words: Sequence[str]
    bold: bool = False

    def traces(self) -> list[Trace]:
        halo = ", ".join(["0 0 2px white"] * 4)
        font = {"color": INK, "size": 11, "shadow": halo, "weight": 700 if self.bold else 400}
        words = [escape(word) for word in self.words]
        return [scatter(self.points, mode="text", text=words, textfont=font)]

    def lettering(self, extent: Extent) -> str:
        places = extent.fractions(np.reshape(self.points, (-1, 2)))
        weight = ' font-weight="700"' if self.bold else ""
        return "".join(
            f'<text x="{x:.2%}" y="{y:.2%}" dy=".25em"{weight}>{escape(word)}</text>'
            for (x, y), word in zip(places.tolist(), self.words, strict=True)
        )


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
        return [scatter(self.point, mode="markers", marker=star, name="target", cliponaxis=False)]

    def margin(self, extent: Extent) -> str:
        x, y = extent.fractions(self.point)
        return f'<text class="star" x="{x:.2%}" y="{y:.2%}" dy=".3em">★</text>'


@dataclass(frozen=True)
class Pin(Mark):
    """A point that the user can move, marked with the first letter of its name."""

    name: str
    point: Array

    def series(self) -> list[Series]:
        return [Series(self.name, self.point)]

    def traces(self) -> list[Trace]:
        disc = {"size": 19, "color": INK, "line": {"color": "white", "width": 1.5}}
        letter = {"text": [self.name[0]], "textfont": {"color": "white", "size": 11, "weight": 700}}
        identity = {"name": self.name, "uid": f"pin{self.name}", "meta": {"pin": self.name.lower()}}
        style = {"mode": "markers+text", "marker": disc, "cliponaxis": False}
        return [scatter(self.point, **letter, **identity, **style)]

    def margin(self, extent: Extent) -> str:
        x, y = (f"{share:.2%}" for share in extent.fractions(self.point))
        disc = f'<circle cx="{x}" cy="{y}" r="9.5" fill="{INK}" stroke="white" stroke-width="1.5"/>'
        return f'{disc}<text class="letter" x="{x}" y="{y}" dy=".3em">{self.name[0]}</text>'


@dataclass(frozen=True)
class Handle(Mark):
    """A small square that the user can drag to change the setting `key`."""

    key: str
    point: Array
    notations: tuple[Notation, Notation] | None = None

    def series(self) -> list[Series]:
        return [Series(self.key.rpartition("_")[2], self.point, notations=self.notations)]

    def traces(self) -> list[Trace]:
        square = {
            "symbol": "square",
            "size": 10,
            "color": "white",
            "line": {"color": INK, "width": 1.5},
        }
        return [scatter(self.point, mode="markers", marker=square, meta={"pin": self.key})]


@dataclass(frozen=True)
class Tooltip(Mark):
    """Two lines that show only while the pointer is on `point`."""

    point: Array
    heading: str
    detail: str

    def traces(self) -> list[Trace]:
        words = f"{escape(self.heading)}<br>{escape(self.detail)}"
        unseen = {"mode": "markers", "marker": {"size": 19, "opacity": 0}}
        return [scatter(self.point, **unseen, hoverinfo="text", hovertext=[words])]


@dataclass(frozen=True)
class Numbers(Mark):
    """Nothing to see: the numbers that other marks only sketch."""

    numbers: Series

    def series(self) -> list[Series]:
        return [self.numbers]
