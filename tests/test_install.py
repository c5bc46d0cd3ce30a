"""Every way of installing and starting Loss Atlas serves all of it."""

import ast
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path
from urllib.parse import urljoin

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.serving import ROOT, fetch, first_view, free_port, serving

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DECLARED = [Requirement(line) for line in PROJECT["dependencies"]]


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *identity, "commit", "--quiet", "--no-gpg-sign", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


def install(package, home):
    """Install in a new environment that borrows this one's libraries, to need no network."""
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    python = shutil.which("python", path=paths["scripts"])
    run(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", package, cwd=home)
    return shutil.which("loss-atlas", path=paths["scripts"])


@pytest.fixture
def other_project(tmp_path):
    """A folder whose files have the same names as ours."""
    folder = tmp_path / "other"
    (folder / "assets/styles").mkdir(parents=True)
    (folder / "assets/styles/intruder.css").write_text("body { display: none }")
    for module in ("app", "layouts", "objectives"):
        (folder / f"{module}.py").write_text("raise SystemExit('This is the wrong project.')")
    return folder


def assert_serves_everything(command, cwd):
    port = free_port()
    with serving([*command, "--port", str(port)], port, cwd, PYTHONPATH="") as address:
        assert fetch(f"{address}healthz") == b"ok"
        page = fetch(address).decode()
        assert "· Loss Atlas</title>" in page
        assert "body { display: none }" not in page
        static, assets = urljoin(address, re.search(r"/_static/\w+/", page)[0]), ROOT / "assets"
        for asset in filter(Path.is_file, assets.rglob("*")):
            name = asset.relative_to(assets).as_posix()
            assert fetch(static + name) == asset.read_bytes()
            if asset.suffix == ".css" or name == "start.js":
                assert asset.read_text("utf-8").splitlines()[0] in page
            elif name.startswith("scripts/"):
                assert name in page
        for script in re.findall(r'<script[^>]* src="(.*?)"', page):
            assert not fetch(urljoin(address, script)).lower().startswith(b"<!doctype")
        update = first_view(address, "?objective=nce&n=5&shade=on")
        assert update["view"]["title"] == "nCE, n = 5 · Loss Atlas"
        assert list(update["figures"]) == ["contour", "field"]


@pytest.mark.parametrize("package_up", [wheel, git_url])
def test_the_installed_command_serves_everything(package_up, tmp_path, other_project):
    clutter = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "dist")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=clutter)
    command = install(package_up(source), tmp_path / "environment")
    source.rename(tmp_path / "out-of-reach")
    assert_serves_everything([command], other_project)


def test_python_app_py_serves_everything(other_project):
    assert_serves_everything([sys.executable, ROOT / "app.py"], other_project)


def test_every_imported_library_is_declared():
    """The borrowed libraries above would hide a missing one."""
    imported = set()
    for path in [ROOT / "app.py", *ROOT.glob("layouts/**/*.py"), *ROOT.glob("objectives/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    libraries = imported - sys.stdlib_module_names - {"layouts", "objectives"}
    libraries -= {Requirement(line).name for line in PROJECT["optional-dependencies"]["torch"]}
    providers = metadata.packages_distributions()
    needed = {canonicalize_name(providers[library][0]) for library in libraries}
    assert "numpy" in needed
    assert needed <= {canonicalize_name(requirement.name) for requirement in DECLARED}


def test_requirements_pin_every_dependency_however_indirect():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = {pin.name: pin for pin in (Requirement(line) for line in lines if line[0] != "#")}
    waiting = list(DECLARED)
    while waiting:
        wanted = waiting.pop()
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""}):
            (pin,) = pins[canonicalize_name(wanted.name)].specifier
            assert pin.operator == "=="
            assert pin.version in wanted.specifier, wanted
            waiting += map(Requirement, metadata.requires(wanted.name) or [])
