"""The files in `assets/`, for the served page and the saved one alike."""

from pathlib import Path

LAYOUTS = Path(__file__).parent.parent
# A wheel carries the assets inside `layouts`.
ASSETS = next(path for path in (LAYOUTS / "assets", LAYOUTS.parent / "assets") if path.is_dir())
STYLES = "\n".join(file.read_text("utf-8") for file in sorted(ASSETS.glob("styles/*.css")))
START_SCRIPT = (ASSETS / "start.js").read_text("utf-8")
