"""A lesson's Markdown as HTML, with its formulas typeset and its numbers worked out."""

import re
from collections.abc import Sequence
from typing import Any

import htpy as h
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath.index import dollarmath_plugin

from layouts.pages.lessons.images import Image
from layouts.pages.lessons.latex import mathml
from layouts.pages.lessons.measures import MEASURES, measure

QUOTED = re.compile(r"\{\{ *(" + "|".join(MEASURES) + r") +(\S+?) *\}\}")
FORMULAS = ("math_inline", "math_inline_double", "math_block", "amsmath")


def _formula(_: Any, tokens: Sequence[Token], i: int, *__: Any) -> str:
    if tokens[i].type == "math_inline":
        return mathml(tokens[i].content, display=False)
    formula = mathml(tokens[i].content, display=True)
    return f'<span class="display" tabindex="0">{formula}</span>'


def _image(_: Any, tokens: Sequence[Token], i: int, __: Any, images: dict[str, Image]) -> str:
    """An image that is not in the lesson's folder is replaced by its description."""
    source, description = str(tokens[i].attrs["src"]), tokens[i].content
    if source in images:
        source = f"/_image/{images[source].digest}"
    elif not source.startswith("data:"):
        return str(h.em[description or source])
    return str(h.img(src=source, alt=description))


# HTML in a lesson stays text.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").use(amsmath_plugin)
MARKDOWN.use(dollarmath_plugin, allow_space=False, allow_labels=False, double_inline=True)
MARKDOWN.add_render_rule("image", _image)
for _kind in FORMULAS:
    MARKDOWN.add_render_rule(_kind, _formula)


def seconds(*markdown: str) -> float:
    """An estimate of the time that its numbers take."""
    return sum(
        max((MEASURES[n].seconds for n, _ in QUOTED.findall(m)), default=0) for m in markdown
    )


def with_numbers(markdown: str) -> str:
    return QUOTED.sub(
        lambda quoted: MEASURES[quoted[1]].written(measure(*quoted.groups())), markdown
    )


def prose(markdown: str, images: tuple[Image, ...] = ()) -> Markup:
    html = MARKDOWN.render(with_numbers(markdown), {image.source: image for image in images})
    # What is too wide scrolls within its own box, which the keyboard must be able to reach.
    html = html.replace("<table>", '<div class="table" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Markup(f'<div class="prose">{html}</div>')


def phrase(markdown: str, images: tuple[Image, ...] = ()) -> Markup:
    """Markdown that stays within a line, such as an option."""
    known = {image.source: image for image in images}
    return Markup(MARKDOWN.renderInline(with_numbers(markdown), known))
