"""Settings in, markup out: the controls, read-outs and shell that every page is made of."""
