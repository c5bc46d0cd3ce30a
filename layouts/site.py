"""All the pages, by path."""

from layouts.config import CONFIG
from layouts.pages import compare, explore, fit, lessons, train

_TOOLS = {page.path: page for page in (explore.PAGE, compare.PAGE, train.PAGE, fit.PAGE)}
_FOLDERS = [lessons.OWN, *([CONFIG.lessons] if CONFIG.lessons else [])]

LESSONS = lessons.read_all(_FOLDERS, _TOOLS)
PAGES = _TOOLS | {page.path: page for page in lessons.pages(LESSONS, _TOOLS)}
