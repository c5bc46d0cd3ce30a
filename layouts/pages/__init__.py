"""One module a page, or one package if the page has parts of its own."""
