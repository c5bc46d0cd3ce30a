"""One module a page."""

from layouts.pages import compare, explore

PAGES = {page.path: page for page in (explore.PAGE, compare.PAGE)}
