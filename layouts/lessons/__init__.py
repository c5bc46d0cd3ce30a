"""Short lessons, each read from one Markdown file."""
