"""A view as one HTML file, whose sliders work with no server: the same player, the same frames."""

import base64
import gzip
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import htpy as h
import orjson
from markupsafe import Markup

from layouts.components import shell
from layouts.components.assets import ASSETS, START_SCRIPT, STYLES
from layouts.engine import combinations, jobs
from layouts.engine.messages import Edit
from layouts.engine.settings import Number
from layouts.engine.view import View
from layouts.pages import site
from objectives.errors import InputError

MOST_BYTES = 8_000_000
_SCRIPTS = ("vendor/gunzip.js", "scripts/player.js", "saved-page.js")
# This policy lets the file ask for nothing, from anywhere.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "font-src data:; img-src data:"
)


@dataclass(frozen=True)
class SavedPage:
    """`sliders` has the keys of those that are live. A notebook shows it `height` pixels high."""

    html: str = field(repr=False)
    sliders: tuple[str, ...]
    height: int = 720

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.html, "utf-8")

    def _repr_html_(self) -> str:
        style = f"width: 100%; height: {self.height}px; border: 0"
        return str(
            h.iframe(srcdoc=self.html, sandbox="allow-scripts", title="Loss Atlas", style=style)
        )


def suggested_sliders(view: View) -> list[str]:
    """As many of the view's sliders as make a small file, those with Play first.

    A slider that leads to another objective is suggested only if the view has no other kind.
    """

    def keeps_objective(slider: Number) -> bool:
        moved = view.edited(Edit(key=slider.key, value=view.link.texts[slider.key]))
        return moved.link.texts.get("objective") == view.link.texts.get("objective")

    offered = shell.sliders(view)
    chosen: list[Number] = []
    for slider in [*filter(keeps_objective, offered)] or offered:
        if combinations.fits(view, [*chosen, slider], share=0.25 if chosen else 1):
            chosen.append(slider)
    return [slider.key for slider in chosen]


def saved_page(
    view: View, keys: Sequence[str] | None = None, seconds: float = math.inf
) -> SavedPage:
    if view.link.texts.get("3d") == "on":  # A surface needs Plotly, so its contours are saved.
        view = view.edited(Edit(key="3d", value="off"))
    jobs.run(view.scene.jobs)
    offered = {slider.key: slider for slider in shell.sliders(view)}
    keys = tuple(dict.fromkeys(suggested_sliders(view) if keys is None else keys))
    if unknown := [key for key in keys if key not in offered]:
        raise InputError(f"this view has no slider {unknown[0]!r}; it has: {', '.join(offered)}")
    frames = combinations.frames(view, [offered[key] for key in keys], seconds)
    frames["contents"] = [shell.without_links(html) for html in frames["contents"]]
    packed = base64.b64encode(gzip.compress(orjson.dumps(frames), mtime=0)).decode()
    if len(packed) > MOST_BYTES:
        raise InputError(
            f"The file would be over {MOST_BYTES // 10**6} MB. {combinations.CHOOSE_FEWER}"
        )

    font = base64.b64encode((ASSETS / "vendor/stix-two-math.woff2").read_bytes()).decode()
    modules = "\n".join((ASSETS / name).read_text("utf-8") for name in _SCRIPTS)
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.meta(http_equiv="Content-Security-Policy", content=_POLICY),
        h.title[f"{view.scene.title} · Loss Atlas"],
        h.link(rel="icon", href="data:,"),
        h.style[
            Markup(re.sub(r'url\(".+?woff2"\)', f"url(data:font/woff2;base64,{font})", STYLES))
        ],
        h.script[Markup(START_SCRIPT)],
        h.script(type="module")[Markup(re.sub("(?m)^import .*$", "", modules))],
    ]
    page = re.sub(r'(?<=<img src=")/_image/(\w+)', _inline_image, shell.render_alone(view, keys))
    body = h.body(data_frames=packed)[Markup(page)]
    return SavedPage("".join(h.html(lang="en")[head, body].iter_chunks()), keys)


def _inline_image(address: re.Match[str]) -> str:
    image = site.IMAGES[address[1]]
    return f"data:{image.media_type};base64,{base64.b64encode(image.content).decode()}"
