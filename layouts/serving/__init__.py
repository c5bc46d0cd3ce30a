"""The HTTP side: the document, routes beside Dash's own, and sharing a small machine fairly."""
