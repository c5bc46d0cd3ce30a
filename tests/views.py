"""Views, opened and edited as a browser would, with no server."""

import base64

from hypothesis import strategies as st

from layouts.engine.messages import Edit, ExportRequest, ViewRequest
from layouts.engine.scene import Slot
from layouts.export import export
from layouts.pages import site

# Train and Fit can both use this table at once.
TABLE = b"x,y\n" + b"".join(b"%d,%d\n" % (i * 7 % 23, i % 2) for i in range(40))
UPLOAD = {"key": "upload", "value": ""}
WORDS = st.sampled_from(
    ["", "0", "-1", "1e308", "-1e999", "1e-320", "nan", "inf", "9" * 400, "1e308,1e308", "\0", "²"]
) | st.text(max_size=8)


def encoded(file):
    return base64.b64encode(file).decode()


def request_for(view, **more):
    """What the browser sends about `view`."""
    table = view.link.upload and encoded(view.link.upload.content)
    return {"page": view.page.path, "settings": view.settings, "table": table} | more


def edited(view, key, value=""):
    return view.edited(Edit(key=key, value=value))


def after(view, /, **changes):
    """The view after one edit for each keyword, with the notices of them all."""
    return view.after(Edit(key=key, value=value) for key, value in changes.items())


def uploaded(view, file):
    return site.requested(ViewRequest(**request_for(view, table=encoded(file), edits=[UPLOAD])))


def text(view, name):
    """The HTML of a read-out."""
    return view.scene.contents[Slot("text", name)]()


def shown(view):
    """All that decides what a view shows, in a form that is compared without drawing it."""
    return view.scene.title, view.scene.plots, view.scene.texts, view.link.texts


def spreadsheet(view, plot):
    return export(view, ExportRequest(**request_for(view, plot=plot, kind="csv")))["text"]
