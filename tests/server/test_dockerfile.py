"""The Dockerfile's steps, replayed with no Docker. Its install step needs a package index."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from tests.chromium import is_root
from tests.serving import ROOT, fetch, first_view, free_port, serving

LINES = (ROOT / "Dockerfile").read_text().splitlines()
STEPS = [line.split(" ", 1) for line in LINES if line and line[0] != "#"]
LAST = dict(STEPS)


@pytest.fixture
def image():
    """Unlike pytest's own folders, this one is open to another user."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def copy(source, app):
    everything, *exceptions, caches = (ROOT / ".dockerignore").read_text().split()
    assert (everything, caches) == ("*", "**/__pycache__")
    context = [name.removeprefix("!") for name in exceptions]
    for name in context if source == "." else [context[context.index(source)]]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, app / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, app)


def base_python(image):
    """This Python, or a copy if it lives in root's home, where the image's user cannot go."""
    base, name = Path(sys.base_prefix), f"python{sysconfig.get_python_version()}"
    if not is_root() or all(folder.stat().st_mode & 1 for folder in base.parents):
        return sys.executable
    unused = shutil.ignore_patterns("site-packages", "test", "*.a", "*.opt-?.pyc")
    shutil.copytree(base / "lib", image / "lib", ignore=unused)
    (image / "bin").mkdir()
    return shutil.copy(base / "bin" / name, image / "bin")


def test_the_image_would_serve_everything_as_a_user_with_a_read_only_home(image):
    app, home, port = image / "app", image / "home", free_port()
    app.mkdir()
    home.mkdir(0o555)
    environment = {
        "PATH": f"{image}/venv/bin:{os.defpath}",
        "LD_LIBRARY_PATH": f"{image}/lib",
        "PYTHONPATH": "",
        "PIP_COMPILE": "false",  # It would double the time.
    }

    def run(command, **options):
        return subprocess.run(command, cwd=app, env=os.environ | environment, **options)

    run([base_python(image), "-m", "venv", image / "venv"], check=True)
    for instruction, arguments in STEPS:
        if instruction == "COPY":
            copy(arguments.removesuffix(" ."), app)
        elif instruction == "RUN":
            for command in arguments.split(" && "):
                if not command.startswith("useradd"):  # A number is all that a user needs here.
                    run(command.split(), check=True)
        elif instruction == "ENV":
            environment |= dict(pair.split("=") for pair in arguments.split())

    assert int(LAST["USER"]) != 0
    user = int(LAST["USER"]) if is_root() else None
    environment |= {"HOME": str(home), "HOST": "127.0.0.1", "PORT": str(port)}
    # Nothing listens there, so a health check that followed the proxy would fail.
    environment |= {"http_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": "", "NO_PROXY": ""}
    health_check = json.loads(LAST["HEALTHCHECK"].partition("CMD ")[2])
    assert run(health_check, user=user, capture_output=True).returncode != 0
    with serving(json.loads(LAST["CMD"]), port, app, user, **environment) as address:
        assert first_view(address, "?objective=nce")["figures"]
        assert run(health_check, user=user).returncode == 0
        for page in ("compare", "train", "fit", "lessons"):
            assert b"<h1>" in fetch(address + page)
