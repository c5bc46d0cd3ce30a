"""The row of ready-made experiments on Train and Fit."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from layouts.components.rendering import Rendering, component
from layouts.engine.link import Texts, address, is_private
from layouts.engine.scene import Example

# These settings choose how a result is shown, so changing one does not leave the experiment.
# Every claim holds under each head.
_FREE = {"view", "epoch", "class", "repeat", "head", "axes", "projector"}
_INVITATION = "Each of these sets up a run in which the objective matters."


@component
def example_row(page: Rendering, examples: Sequence[Example], head: str = "") -> Node:
    """Its links keep the user's choice of head, and otherwise have `head`, if there is one."""
    view = page.view
    # Following a link would undo what a teacher has fixed.
    if page.saved or view.presentation.embed or view.presentation.hidden:
        return None
    chosen = view.link.chosen
    current = next((each for each in examples if _fixed(each.settings) == _fixed(chosen)), None)
    notation = ({"head": head} if head else {}) | view.carried
    links = [
        h.a(
            ".button",
            href=address(view.page.path, {**each.settings, **notation}),
            title=each.claim,
            aria_current="true" if each is current else None,
        )[each.name]
        for each in examples
    ]
    return h.div(".examples")[
        h.div(".chips", role="group", aria_label="Experiments")[links],
        h.p[current.claim] if current else h.p(".hint")[_INVITATION],
    ]


def _fixed(settings: Texts) -> Texts:
    return {key: text for key, text in settings.items() if not (key in _FREE or is_private(key))}
