"""A lesson's Markdown as HTML, with its formulas typeset and its numbers worked out."""

import re
from collections.abc import Sequence
from typing import Any

import htpy as h
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_block
from mdit_py_plugins.dollarmath.index import dollarmath_plugin, math_block_dollar

from layouts.pages.lessons.images import Image
from layouts.pages.lessons.latex import mathml
from layouts.pages.lessons.measures import MEASURES, measure

QUOTED = re.compile(r"\{\{ *(" + "|".join(MEASURES) + r") +(\S+?) *\}\}")
FORMULAS = ("math_inline", "math_inline_double", "math_block", "amsmath")
_DOLLAR_BLOCK = math_block_dollar(allow_labels=False, allow_blank_lines=True)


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


def _formula_block(state: StateBlock, start: int, end: int, only_asking: bool) -> bool:
    """The plugins' rules for blocks, kept away from a $$ that belongs to a sentence."""
    line = state.getLines(start, start + 1, 0, False).strip()
    if state.getLines(state.line, start, 0, False).count("$$") % 2:
        return False
    if line.startswith("$$") and "$$" not in line[2:].removesuffix("$$"):
        return only_asking or _DOLLAR_BLOCK(state, start, end, False)
    return amsmath_block(state, start, end, only_asking)


# HTML in a lesson stays text.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.use(dollarmath_plugin, allow_space=False, allow_labels=False, double_inline=True)
MARKDOWN.block.ruler.at("math_block", _formula_block, {"alt": ["paragraph"]})
MARKDOWN.add_render_rule("image", _image)
for _kind in FORMULAS:
    MARKDOWN.add_render_rule(_kind, _formula)


def seconds(*markdown: str) -> float:
    """An estimate of the time that its numbers take."""
    return sum(
        max((MEASURES[n].seconds for n, _ in QUOTED.findall(m)), default=0) for m in markdown
    )


def with_numbers(markdown: str) -> str:
    def written(quoted: re.Match[str]) -> str:
        """A line does not break between a mean and its deviation."""
        return MEASURES[quoted[1]].written(measure(*quoted.groups())).replace(" ± ", "\xa0±\xa0")

    return QUOTED.sub(written, markdown)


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
