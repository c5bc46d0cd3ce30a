"""Finds a browser for the tests. `python -m tests.chromium` installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Playwright, sync_playwright

USUAL_PLACES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]


def find(playwrights_own: str) -> str | None:
    if chosen := os.environ.get("CHROMIUM"):
        if path := shutil.which(chosen):
            return path
        raise FileNotFoundError(f"CHROMIUM is set to {chosen!r}, which is not a program")
    places = [*USUAL_PLACES, playwrights_own]
    return next(filter(None, map(shutil.which, places)), None)


def launch(playwright: Playwright) -> Browser:
    path = find(playwright.chromium.executable_path)
    if path is None:
        raise FileNotFoundError("No browser found: run `make browser`, or set CHROMIUM to one")
    return playwright.chromium.launch(executable_path=path)


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def can_use_apt() -> bool:
    return is_root() and bool(shutil.which("apt-get"))


def can_use_debians_packages() -> bool:
    """Ubuntu's browsers of the same names are only stubs for snaps."""
    return can_use_apt() and "ID=debian" in Path("/etc/os-release").read_text().splitlines()


def require(program: str | None, advice: str) -> str:
    """Without the program a test is skipped, with `advice`. In CI it fails instead."""
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return program


def install_with_apt(package: str) -> None:
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "--no-install-recommends", package], check=True)


def install() -> None:
    if can_use_debians_packages():
        install_with_apt("chromium")
    else:
        libraries = ["--with-deps"] if is_root() else []
        command = [sys.executable, "-m", "playwright", "install", *libraries, "chromium"]
        subprocess.run(command, check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        try:
            if find(playwright.chromium.executable_path) is None:
                install()
        except (FileNotFoundError, subprocess.CalledProcessError) as error:
            sys.exit(f"{error}\nInstall Chromium, Chrome or Edge, or set CHROMIUM to its path.")
        print(f"Browser: {find(playwright.chromium.executable_path)}")
