"""Nothing but `from_torch` needs PyTorch."""

import subprocess
import sys

import pytest

from tests import cpu_torch
from tests.serving import ROOT

SERVE_EVERYTHING = """
import sys
from app import server
from layouts.pages.site import PAGES
from objectives import CATALOG

client = server.test_client()
for path in PAGES:
    assert client.get(f"/{path}").status_code == 200
for key in CATALOG:
    request = {"page": "", "settings": {"objective": key}, "plot": "contour", "kind": "pytorch"}
    assert "def loss(" in client.post("/_export", json=request).json["text"]
assert "torch" not in sys.modules, "The server imported PyTorch."

import objectives
objectives.from_torch(abs)
"""


def test_the_server_never_imports_it(tmp_path):
    """A stand-in that any process would find first notes each import, even one that is caught."""
    log = tmp_path / "imports"
    stand_in = f"print(1, file=open({str(log)!r}, 'a'), flush=True)\nraise ImportError('stand-in')"
    (tmp_path / "torch.py").write_text(stand_in)
    code = f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n{SERVE_EVERYTHING}"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert "in from_torch" in run.stderr, run.stderr
    assert log.read_text() == "1\n"


def test_its_absence_is_a_failure_in_ci_and_a_skip_elsewhere(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setenv("ATLAS_REQUIRE_TORCH", "1")
    with pytest.raises(ImportError):
        cpu_torch.torch_or_skip()
    monkeypatch.delenv("ATLAS_REQUIRE_TORCH")
    with pytest.raises(pytest.skip.Exception, match="not installed"):
        cpu_torch.torch_or_skip()
