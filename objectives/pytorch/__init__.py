"""To PyTorch and back. Only `from_torch` imports it, and only when it is called."""

from objectives.pytorch.generator import source
from objectives.pytorch.objective import from_torch

__all__ = ["from_torch", "source"]
