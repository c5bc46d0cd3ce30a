"""The browser's types and the server's are the same."""

import json
import re
import subprocess

from deno import find_deno_bin

from app import server
from layouts.engine import messages
from layouts.pages.site import opened
from tests.serving import ROOT, callback_message, update_in
from tests.views import request_for

TYPES = ROOT / "assets/types.d.ts"


def test_both_sides_have_the_same_fields():
    in_browser = {}
    pattern = r"interface (\w+)(?: extends (\w+))? \{(.*?)\n\}"
    for name, parent, body in re.findall(pattern, TYPES.read_text("utf-8"), re.S):
        in_browser[name] = {*in_browser.get(parent, ()), *re.findall(r"(?m)^  (\w+)\??:", body)}
    on_server = {
        name: set(getattr(kind, "model_fields", kind.__annotations__))
        for name, kind in vars(messages).items()
        if isinstance(kind, type) and kind.__module__ == messages.__name__
    }
    assert "Update" in on_server
    assert in_browser == on_server


def type_errors(folder, values):
    """What Deno says of these pairs of a type's name and a value."""
    (folder / TYPES.name).write_bytes(TYPES.read_bytes())
    lines = [f'import type * as types from "./{TYPES.name}";']
    lines += [f"({json.dumps(value, indent=1)}) satisfies types.{name};" for name, value in values]
    (folder / "answers.ts").write_text("\n".join(lines))
    command = [find_deno_bin(), "check", "--quiet", "--no-remote", "answers.ts"]
    checked = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return checked.stderr if checked.returncode else None


def test_real_answers_have_the_browsers_types(tmp_path):
    client, answers = server.test_client(), []

    def ask(request):
        message = callback_message(**request)
        update = update_in(client.post("/_dash-update-component", json=message).data)
        sweep = client.post("/_sweep", json=request).json
        answers.extend([("Update", update), ("Sweep", sweep)])
        known = [figure["background_digest"] for figure in update["figures"].values()]
        return known + [track["digest"] for track in sweep["tracks"]]

    for page, query, slider in [
        ("", "objective=nce&3d=on", "n"),
        ("compare", "panels=mse", "step"),
        ("train", "panels=ce&epochs=3", "epoch"),
    ]:
        refused = [{"key": slider, "value": "no number"}]
        request = request_for(opened(page, query), slider=slider, stops=[1], edits=refused)
        ask(request | {"known": ask(request)})
    assert type_errors(tmp_path, answers) is None
    _, sweep = answers[-1]
    assert "not assignable" in type_errors(tmp_path, [("Sweep", sweep | {"stops": ["1"]})])
