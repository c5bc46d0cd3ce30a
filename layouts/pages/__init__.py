"""One module a page."""

from layouts.pages import explore

PAGES = {page.path: page for page in (explore.PAGE,)}
