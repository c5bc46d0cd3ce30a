"""Dash, HTTP and worker processes. No other folder knows of them."""
