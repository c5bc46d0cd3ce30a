"""One module a page."""

from layouts.pages import compare, explore, fit, train

PAGES = {page.path: page for page in (explore.PAGE, compare.PAGE, train.PAGE, fit.PAGE)}
