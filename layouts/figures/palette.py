"""Colours. Pictures are the same in the light and the dark theme; CSS recolours their margins."""

from functools import cache
from typing import NamedTuple

import numpy as np
from plotly.colors import cmocean, unlabel_rgb

from objectives import CATALOG

INK = "#1b2430"
MUTED = "#5b6675"
ALARM = "#b0123c"
TRAIL = "#d9480f"
POINTS = "#2b8792"
UNDEFINED = "#c9ced6"
GUIDE = "rgba(128,138,152,0.25)"
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif"

# cmocean's maps are even in lightness, so they also work for colour-blind readers. Their
# darkest parts are left out, which keeps dark ink legible on every band.
COST = tuple(cmocean.deep[:8])
STRENGTH = tuple(cmocean.matter[:6])

# Middle tones, which show on both themes. An objective takes the one at its place in the catalog.
_OBJECTIVES = (
    *("#2f7fd1", "#8a94a3", "#d9480f", "#b8860b", "#12966b", "#a35cd6", "#d6478f"),
    *("#0d9bb3", "#7a9a1e", "#b5673f", "#6c6fe0", "#c4727f", "#4f8f86", "#e03b4b"),
)
_CLASSES = ("#c93c06", "#1d4f9c", *_OBJECTIVES[3:11])
# There is one for each panel that a page can have, so no two curves share both colour and dashes.
_DASHES = (
    *((), (9, 4), (2, 3), (6, 6), (18, 3), (12, 3, 2, 3), (3, 6)),
    *((14, 8), (9, 3, 2, 3, 2, 3), (4, 2), (2, 9), (20, 4, 6, 4)),
)


class LineStyle(NamedTuple):
    colour: str
    dash: tuple[int, ...]


def line_style(key: str, place: int) -> LineStyle:
    """The dashes follow the `place` in a list, so that curves differ by more than colour."""
    # Objectives from outside the catalog take the last colours, which the paper's do not use.
    index = list(CATALOG).index(key) if key in CATALOG else -1 - place
    colour = _OBJECTIVES[index % len(_OBJECTIVES)]
    return LineStyle(colour, _DASHES[place % len(_DASHES)])


def class_colour(label: int) -> str:
    return _CLASSES[label % len(_CLASSES)]


def class_tint(label: int, strength: float = 0.25) -> str:
    return tint(class_colour(label), strength)


def tint(colour: str, strength: float) -> str:
    """The colour, so many times as strong on white."""
    channels = bytes.fromhex(colour.removeprefix("#"))
    return "#" + bytes(round(255 - strength * (255 - channel)) for channel in channels).hex()


@cache
def shades(colour_map: tuple[str, ...], count: int) -> tuple[str, ...]:
    """`count` colours spread evenly along a map."""
    anchors = np.array([unlabel_rgb(colour) for colour in colour_map])
    along = np.linspace(0, len(anchors) - 1, count)
    channels = [np.interp(along, range(len(anchors)), channel) for channel in anchors.T]
    return tuple(f"#{bytes(rgb).hex()}" for rgb in np.rint(channels).astype(int).T.tolist())
