"""Train's ready-made experiments. A test checks each claim over ten seeds, under every head."""

from layouts.engine.scene import Example

SATURATED_START = Example(
    "Saturated start",
    "Huge initial weights start both networks sure and often wrong: "
    "cross-entropy recovers, while squared error barely pushes and can stay stuck.",
    {"panels": "ce,mse", "scale": "30", "epochs": "50"},
)
WRONG_LABELS = Example(
    "Wrong labels",
    "With 30% of the labels wrong, both find the moons. Cross-entropy (CE) doubts every answer; "
    "generalised CE (GCE) discounts those labels and stays sure.",
    {"panels": "ce,gce", "flipped": "0.3", "size": "1000", "optimiser": "adam"},
)
RARE_CLASS = Example(
    "A rare class",
    "One sample in ten is of class 1. Cross-entropy (CE) finds most of them; generalised CE (GCE) "
    "gives up on the class and is still right 90% of the time.",
    {"panels": "ce,gce", "data": "circles", "share": "0.1"},
)
OVERCONFIDENCE = Example(
    "Overconfidence",
    "All three are about equally accurate. Generalised CE is too sure, focal loss is too timid, "
    "and cross-entropy's confidence is nearest the truth.",
    {"panels": "gce,ce,focal", "data": "gaussians", "size": "1000", "view": "calibration"},
)
EXAMPLES = (SATURATED_START, WRONG_LABELS, RARE_CLASS, OVERCONFIDENCE)
