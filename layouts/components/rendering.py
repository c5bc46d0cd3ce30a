"""What every component can see while a page is being turned into HTML."""

from dataclasses import dataclass, field

from htpy import Context, Node

from layouts.engine.link import is_private
from layouts.engine.view import View


@dataclass
class Rendering:
    """`hideable` collects the label of each control, by the key with which a link can hide it."""

    view: View
    with_svg: bool = False
    hideable: dict[str, str] = field(default_factory=dict)

    def label(self, key: str) -> str:
        """A setting's name, with the number of its panel if it has one."""
        panel, dot, _ = key.partition(".")
        label = self.view.link.settings[key].label
        return f"{label} (panel {panel})" if dot else label


RENDERING: Context[Rendering] = Context("rendering")
# A function with this decorator gets the `Rendering` as its first argument.
component = RENDERING.consumer


@component
def control(page: Rendering, key: str, *children: Node) -> Node:
    """These children belong to the setting `key`, and are left out if the link hides it."""
    if key in page.view.link.settings and not is_private(key):
        page.hideable[key] = page.label(key)
    return None if key in page.view.presentation.hidden else children
