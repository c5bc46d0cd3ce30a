"""What every component can see while a page is being turned into HTML."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from htpy import Context, Node, fragment
from markupsafe import Markup

from layouts.engine.cache import P, cached
from layouts.engine.link import is_private
from layouts.engine.settings import Number
from layouts.engine.view import View


@dataclass
class Rendering:
    """
    live: on a saved page, the keys of the sliders that work. Its other controls are left out.
    hideable: collects the label of each control, by the key with which a link can hide it.
    sliders: collects the page's sliders, those with Play first.
    """

    view: View
    with_svg: bool = False
    live: Collection[str] | None = None
    hideable: dict[str, str] = field(default_factory=dict)
    sliders: dict[str, Number] = field(default_factory=dict)

    @property
    def saved(self) -> bool:
        return self.live is not None

    def label(self, key: str) -> str:
        """A setting's name, with the number of its panel if it has one."""
        panel, dot, _ = key.partition(".")
        label = self.view.link.settings[key].label
        return f"{label} (panel {panel})" if dot else label


RENDERING: Context[Rendering] = Context("rendering")
# A function with this decorator gets the `Rendering` as its first argument.
component = RENDERING.consumer


def cached_html(build: Callable[P, Node]) -> Callable[P, Markup]:
    """Keep the HTML of a part that most edits leave alone, since rendering is most of their cost.

    The part must hold no component, which would need the `Rendering`.
    """

    def html(*args: P.args, **kwargs: P.kwargs) -> Markup:
        return Markup(fragment[build(*args, **kwargs)])

    return cached(128)(html)


@component
def control(page: Rendering, key: str, *children: Node) -> Node:
    """These children belong to the setting `key`, and are left out if the link hides it."""
    if key in page.view.link.settings and not is_private(key):
        page.hideable[key] = page.label(key)
    works = page.live is None or key in page.live
    return children if works and key not in page.view.presentation.hidden else None


@component
def needs_server(page: Rendering, *children: Node) -> Node:
    """These children are left out of a saved page."""
    return None if page.saved else children
