"""PyTorch for the tests. `python -m tests.cpu_torch` installs a CPU build if pip can find one."""

import importlib
import importlib.util
import os
import subprocess
import sys

import pytest

VERSION = "2.13.0"
MISSING = (
    "PyTorch is not installed, so its tests are skipped. docs/pytorch.md says how to add its CPU "
    "build."
)


def requirement(platform: str) -> str:
    """The plain release brings gigabytes of CUDA on Linux, and is a CPU build elsewhere."""
    return f"torch=={VERSION}+cpu" if platform == "linux" else f"torch=={VERSION}"


def is_required() -> bool:
    return bool(os.environ.get("ATLAS_REQUIRE_TORCH"))


def torch_or_skip():
    """The module, for a test or a file of tests. In CI its absence is a failure."""
    if is_required():
        return importlib.import_module("torch")
    return pytest.importorskip("torch", reason=MISSING)


def install() -> bool:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command = [*pip, requirement(sys.platform)]
    return subprocess.run(command, capture_output=not is_required(), check=False).returncode == 0


if __name__ == "__main__" and not importlib.util.find_spec("torch") and not install():
    if is_required():
        sys.exit(f"pip could not install {requirement(sys.platform)}, which these tests require.")
    print(MISSING)
