"""A lesson's Markdown as HTML, with its formulas typeset and its numbers worked out."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath.index import dollarmath_plugin

from layouts.components.readouts import typeset
from layouts.pages.lessons.measures import MEASURES, measure

QUOTED = re.compile(r"\{\{ *(\w+) +(\S+?) *\}\}")


def _formula(latex: str, options: Any) -> str:
    return str(typeset(latex.replace("<", r"\lt ").replace(">", r"\gt ")))


# HTML in a lesson stays text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=_formula, allow_space=False, allow_labels=False)


def quotes_training(markdown: str) -> bool:
    """Whether any of its numbers comes from a trained network."""
    return any(MEASURES[name].path for name, _ in QUOTED.findall(markdown))


def prose(markdown: str) -> Markup:
    worked = QUOTED.sub(
        lambda quoted: MEASURES[quoted[1]].written(measure(*quoted.groups())), markdown
    )
    html = _MARKDOWN.render(worked)
    html = html.replace("<table>", '<div class="table" tabindex="0"><table>').replace(
        "</table>", "</table></div>"
    )
    return Markup(f'<div class="prose">{html}</div>')
