"""An objective typed as text. The text is parsed into a tree and never run as Python."""
