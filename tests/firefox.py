"""Finds Firefox for the tests. `python -m tests.firefox` installs it if that needs no password."""

import os
import shutil

from tests.chromium import can_use_debians_packages, install_with_apt

ADVICE = "No Firefox found: install it, or set FIREFOX to its path."
USUAL_PLACES = [
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
]


def find() -> str | None:
    places = [os.environ["FIREFOX"]] if os.environ.get("FIREFOX") else USUAL_PLACES
    return next(filter(None, map(shutil.which, places)), None)


if __name__ == "__main__":
    if not find() and can_use_debians_packages():
        install_with_apt("firefox-esr")
    print(f"Firefox: {find() or ADVICE + ' Its tests will be skipped.'}")
