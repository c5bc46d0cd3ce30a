"""Objective functions for feed-forward networks, on numpy.

>>> get("mse").value([0, 0], [1, -1])
np.float64(2.0)
"""

from objectives.base import Objective
from objectives.catalog import CATALOG, GROUPS, get
from objectives.parameter import Parameter
from objectives.pytorch import from_torch

__all__ = ["CATALOG", "GROUPS", "Objective", "Parameter", "from_torch", "get"]
