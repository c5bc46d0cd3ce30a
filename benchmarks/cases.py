"""The sliders that are dragged. To measure another, add a line to `CASES`."""

from dataclasses import dataclass, replace

from benchmarks.apps import ATLAS, BARE, BOKEH, BOKEH_GALLERY, App
from benchmarks.peers.race import PANELS


@dataclass(frozen=True)
class Case:
    name: str
    link: str
    key: str
    # The plots that Bokeh redraws for this slider. Without any, Bokeh has no such view.
    bokeh_plots: tuple[str, ...] = ()
    app: App = ATLAS

    @property
    def in_bokeh(self) -> "Case":
        path, _, query = self.link.partition("?")
        app = BOKEH_GALLERY if path == "/compare" else BOKEH
        return replace(self, app=app, link=f"?{query}")


BARE_SLIDER = Case("a bare slider", "", "beta", app=BARE)
BETA = Case("Explore, β", "/?objective=cfm", "beta", ("contour", "field"))
PANEL_BETA = Case("Compare, one panel's β", "/compare", "3.beta", ("panel-3",))
EPOCH = Case("Train, epoch", "/train", "epoch")

CASES = [
    BETA,
    Case("Explore, σ", "/?objective=an", "sigma", ("contour", "field")),
    Case("Explore, n", "/?objective=nce", "n"),
    Case("Explore, a typed formula's g", "/?formula=-(1-p)%5Eg+ln(p)", "g"),
    Case("Explore, softmax, γ", "/?head=softmax&objective=focal", "gamma"),
    PANEL_BETA,
    Case("Compare, step", "/compare", "step", PANELS),
    EPOCH,
    Case("Train, β, which retrains", "/train", "2.beta"),
    Case("Train, flipped labels, which retrains", "/train", "flipped"),
    Case("Fit, noise, which retrains", "/fit", "spread"),
]
