"""Checking the arrays that a caller gives to an objective."""

import numpy as np
from numpy.typing import ArrayLike

from objectives.errors import InputError
from objectives.heads import Array


def numbers(what: str, given: ArrayLike, *, has_outputs: bool = True) -> Array:
    """`given` as an array of floats, with a last axis of outputs if it `has_outputs`."""
    shape = " of shape (..., M), with M at least 1" if has_outputs else ""
    try:
        array = np.asarray(given).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be an array of real numbers{shape}") from error
    if has_outputs and (array.ndim == 0 or array.shape[-1] == 0):
        raise InputError(f"{what} must be an array of real numbers{shape}")
    return array


def fit_together(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    """Whether two shapes (..., M) have the same M, and leading axes that broadcast."""
    pairs = zip(reversed(first), reversed(second), strict=False)
    return first[-1] == second[-1] and all(i == j or 1 in (i, j) for i, j in pairs)


def logits_and_target(logits: ArrayLike, target: ArrayLike, head: str) -> tuple[Array, Array]:
    """Both with the same leading axes. A softmax's class index gets a last axis of length 1."""
    z = numbers("logits", logits)
    if head == "softmax":
        target = numbers("the target", target, has_outputs=False)[..., None]
        fits = target.shape[:-1] == z.shape[:-1] or target.ndim == 1
        wanted = f"one class index for each pattern, of shape {z.shape[:-1]}"
        if z.shape[-1] < 2:
            raise InputError("a softmax needs at least 2 logits; for one, use head='sigmoid'")
    else:
        target = numbers("the target", target, has_outputs=False)
        fits = target.shape == z.shape or (target.ndim and fit_together(z.shape, target.shape))
        wanted = f"a number for each logit, of shape {z.shape}"
    if not fits:
        shape = target.shape[:-1] if head == "softmax" else target.shape
        raise InputError(f"with head={head!r} the target is {wanted}, but its shape is {shape}")
    if target.shape[:-1] != z.shape[:-1]:
        patterns = np.broadcast_shapes(z.shape[:-1], target.shape[:-1])
        z, target = (np.broadcast_to(a, (*patterns, a.shape[-1])) for a in (z, target))
    return z, target


def signs(z: Array, target: Array, head: str) -> Array:
    """The target as ±1 in the shape of the logits, once the numbers in both have been checked."""
    if np.count_nonzero(np.isfinite(z)) < z.size:
        raise InputError("logits must be finite numbers")
    if head == "softmax":
        classes = z.shape[-1]
        is_true = np.equal(target, np.arange(float(classes)), out=np.empty_like(z, dtype=bool))
        if np.count_nonzero(is_true) < target.size:
            raise InputError(f"the target must be a class index from 0 to {classes - 1}")
        return is_true.astype(float) * 2.0 - 1.0
    t = target if head == "tanh" else 2.0 * target - 1.0
    if np.count_nonzero(np.abs(t) != 1.0):
        allowed = "-1 and +1" if head == "tanh" else "zeros and ones"
        raise InputError(f"with head={head!r} the target must hold only {allowed}")
    return t
