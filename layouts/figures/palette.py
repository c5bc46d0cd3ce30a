"""Colours. Pictures are the same in the light and the dark theme; CSS recolours their margins."""

from functools import cache

import numpy as np
from plotly.colors import cmocean, unlabel_rgb

INK = "#1b2430"
MUTED = "#5b6675"
ALARM = "#b0123c"
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif"

# cmocean's maps are even in lightness, so they also work for colour-blind readers. Their
# darkest parts are left out, which keeps dark ink legible on every band.
COST = tuple(cmocean.deep[:8])
STRENGTH = tuple(cmocean.matter[:6])


@cache
def shades(colour_map: tuple[str, ...], count: int) -> tuple[str, ...]:
    """`count` colours spread evenly along a map."""
    anchors = np.array([unlabel_rgb(colour) for colour in colour_map])
    along = np.linspace(0, len(anchors) - 1, count)
    channels = [np.interp(along, range(len(anchors)), channel) for channel in anchors.T]
    return tuple(f"#{bytes(rgb).hex()}" for rgb in np.rint(channels).astype(int).T.tolist())
