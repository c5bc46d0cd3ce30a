"""Fit's ready-made experiments. A test checks each claim over ten seeds."""

from layouts.engine.scene import Example

OUTLIERS = Example(
    "Outliers",
    "Three wild points drag squared error's dotted curve away from the truth. "
    "The mean log-square error, MLS, all but ignores them.",
    {"error": "mls", "added": "-0.5:1.5:-0.4:1.7:0.45:-1.6"},
)
HEAVY_TAILS = Example(
    "Heavy tails",
    "This noise throws a far point now and then. Huber's error caps each point's pull, "
    "and stays nearer the truth than squared error's dotted curve.",
    {"error": "huber", "noise": "heavy"},
)
GAUSSIAN_NOISE = Example(
    "The price of robustness",
    "The mean log-square error, MLS, expects far less noise than there is, and takes good points "
    "for outliers. Squared error's dotted curve is nearer the truth.",
    {"error": "mls", "width": "0.02", "spread": "0.3"},
)
EXAMPLES = (OUTLIERS, HEAVY_TAILS, GAUSSIAN_NOISE)
