"""A small drawing of a network's last layer, with its numbers at one place on the plane."""

import numpy as np

from layouts.engine.formatting import number
from layouts.engine.plot import Point
from objectives.analysis.plane import Plane

# These are the middles of its four columns, and the height of a row, in the drawing's own units.
_LOGIT, _SQUASH, _OUTPUT, _TARGET = 38, 118, 204, 282
_ROW = 34


def last_layer(plane: Plane, at: Point) -> str:
    """SVG with a row for each class: its logit, the squashing function, its output and target."""
    papers = plane.head == "tanh"
    logits, outputs = plane.logits(at), plane.outputs(at)
    targets = plane.target if papers else (plane.target + 1) / 2
    before, after = ("a", "y") if plane.is_the_papers else ("z", "y" if papers else "p")
    height = _ROW * len(outputs)
    parts = [_softmax(height)] if plane.head == "softmax" else []
    for k, (logit, output, target) in enumerate(zip(logits, outputs, targets, strict=True)):
        y, index = _ROW * (k + 0.5), "₁₂₃"[k]
        parts += [
            *(
                f'<path class="wire" d="M{x} {y}h14m-4-3 4 3-4 3"/>'
                for x in (_SQUASH - 37, _SQUASH + 25)
            ),
            _value(
                _LOGIT,
                y,
                f"{before}{index} = {number(round(logit, 2), 3)}",
                on_axes=plane.in_logits,
            ),
            _value(
                _OUTPUT, y, f"{after}{index} = {number(output, 3)}", on_axes=not plane.in_logits
            ),
            f'<text x="{_TARGET}" y="{y}">{number(target)}</text>',
            "" if plane.head == "softmax" else _sigmoid(y, logit),
        ]
    columns = {
        _LOGIT: "net input" if plane.is_the_papers else "logit",
        _SQUASH: f"tanh({before}/2)" if papers else plane.head,
        _OUTPUT: "output" if papers else "probability",
        _TARGET: "target" if papers else "label",
    }
    parts += [
        f'<text class="name" x="{x}" y="{height + 9}">{name}</text>' for x, name in columns.items()
    ]
    return f'<svg class="last-layer" viewBox="-2 0 308 {height + 19}">{"".join(parts)}</svg>'


def _value(x: float, y: float, text: str, *, on_axes: bool) -> str:
    """The values that the plots' axes show stand out."""
    box = f'<rect class="on-axes" x="{x - 39}" y="{y - 12}" width="78" height="24" rx="12"/>'
    return f'{box * on_axes}<text x="{x}" y="{y}">{text}</text>'


def _sigmoid(y: float, logit: float) -> str:
    """The curve from -6 to 6, with a dot where this logit lies on it."""
    z = np.append(np.linspace(-6, 6, 25), np.clip(logit, -6, 6))
    *curve, (dot_x, dot_y) = (
        np.column_stack([_SQUASH + 3 * z, y - 10 * np.tanh(z / 2)]).round(1).tolist()
    )
    path = "L".join(f"{across} {down}" for across, down in curve)
    return (
        f'<rect x="{_SQUASH - 22}" y="{y - 15}" width="44" height="30" rx="5"/>'
        f'<path class="wire" d="M{path}"/><circle cx="{dot_x}" cy="{dot_y}" r="3"/>'
    )


def _softmax(height: float) -> str:
    box = f'<rect x="{_SQUASH - 22}" y="2" width="44" height="{height - 4}" rx="5"/>'
    middle = height / 2
    return (
        f'{box}<text x="{_SQUASH}" y="{middle - 9}">eᶻ</text>'
        f'<text x="{_SQUASH}" y="{middle + 10}">Σ eᶻ</text>'
        f'<path class="wire" d="M{_SQUASH - 14} {middle}h28"/>'
    )
