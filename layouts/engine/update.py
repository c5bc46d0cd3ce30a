"""The answer to an edit: the page's HTML, and those Plotly figures that the browser lacks.

The browser holds the state and sends it with each request, so any worker can answer.
"""

from collections.abc import Collection

from layouts.engine.cache import digest
from layouts.engine.messages import Figure, Update, ViewState
from layouts.engine.view import View


def update(view: View, html: str, known: Collection[str] = ()) -> Update:
    figures = {}
    for name, plot in view.scene.plots_in_sight.items():
        whole, background = digest((name, plot.layers)), digest((name, plot.background))
        if whole not in known:
            figures[name] = Figure(
                digest=whole,
                background_digest=background,
                background=None if background in known else plot.traces("background"),
                data=plot.traces("frame", "foreground"),
                layout=plot.axes.layout() | {"dragmode": "zoom" if plot.zoom else False},
            )
    return Update(view=state(view), html=html, figures=figures)


def state(view: View) -> ViewState:
    return ViewState(
        page=view.page.path,
        settings=view.settings,
        title=f"{view.scene.title} · Loss Atlas",
        query=view.link.query,
        notices=view.link.notices,
        lacks_table=view.link.lacks_upload,
    )
