"""Checking the arrays that a caller gives to an objective, and working through them in blocks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from objectives.errors import InputError
from objectives.heads import ONE, Array

# So many logits at a time keep every intermediate array in the processor's cache.
_BLOCK = 12_000
_FEW_CLASSES = 64
_FLOAT, _INDEX = np.dtype(np.float64), np.dtype(np.intp)


def outputs_and_targets(y: ArrayLike, t: ArrayLike) -> tuple[Array, Array]:
    """Outputs in [-1, 1] and targets of ±1, in shapes that broadcast."""
    y, t = _numbers("outputs y", y), _numbers("targets t", t)
    if not _fit_together(y.shape, t.shape):
        raise InputError(
            f"y has shape {y.shape} and t has shape {t.shape}; both must be (..., M) "
            "with the same number of outputs M and leading axes that broadcast"
        )
    if not (np.abs(y) <= 1).all():
        raise InputError("outputs y must lie in [-1, 1]; from net inputs a, use tanh(a/2)")
    if (np.abs(t) != 1).any():
        raise InputError("targets t must be +1 or -1; convert 0/1 targets with 2*t - 1")
    return y, t


@np.errstate(under="ignore")
def in_blocks(
    ask: Callable[[Array, Array, str], Array],
    check_targets: Callable[[Array], None],
    logits: ArrayLike,
    target: ArrayLike,
    head: str,
) -> Array:
    """`ask(z, t, head)` for checked logits z and targets t of ±1, a block of patterns at a time."""
    z = _numbers("logits", logits)
    z, target = _with_classes(z, target) if head == "softmax" else _with_labels(z, target, head)
    if z.size <= _BLOCK or z.ndim == 1:
        t = _signs(z, target, head)
        check_targets(t)
        return ask(z, t, head)
    *patterns, width = z.shape
    z, target = z.reshape(-1, width), target.reshape(-1, *target.shape[len(patterns) :])
    # numpy is slow along a short last axis, so a softmax of few classes goes by columns.
    order: Any = "F" if head == "softmax" and width < _FEW_CLASSES else "C"
    rows = max(_BLOCK // width, 1)
    for start in range(0, len(z), rows):
        block = slice(start, start + rows)
        t = np.asarray(_signs(z[block], target[block], head), order=order)
        check_targets(t)
        part = ask(np.asarray(z[block], order=order), t, head)
        if start == 0:
            answers = np.empty((len(z), *part.shape[1:]))
        answers[block] = part
    return answers.reshape(*patterns, *answers.shape[1:])


def _numbers(what: str, given: ArrayLike, *, is_target: bool = False) -> Array:
    """`given` as an array of floats with a last axis of outputs.

    A target may be class indices, so it needs no such axis, and its integers stay integers.
    """
    shape = "" if is_target else " of shape (..., M), with M at least 1"
    try:
        array = np.asarray(given)
        if array.dtype != _FLOAT and not (is_target and array.dtype == _INDEX):
            array = array.astype(_FLOAT, casting="same_kind")
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be an array of real numbers{shape}") from error
    if not is_target and (array.ndim == 0 or array.shape[-1] == 0):
        raise InputError(f"{what} must be an array of real numbers{shape}")
    return array


def _fit_together(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    """Whether two shapes (..., M) have the same M, and leading axes that broadcast."""
    pairs = zip(reversed(first), reversed(second), strict=False)
    return first[-1] == second[-1] and all(i == j or 1 in (i, j) for i, j in pairs)


def _with_classes(z: Array, given: ArrayLike) -> tuple[Array, Array]:
    """The logits of a softmax, and a class index for each of their patterns."""
    target = _numbers("the target", given, is_target=True)
    if z.shape[-1] < 2:
        raise InputError("a softmax needs at least 2 logits; for one, use head='sigmoid'")
    if target.shape == z.shape[:-1]:
        return z, target
    if target.ndim:
        raise InputError(
            "with head='softmax' the target is one class index for each pattern, "
            f"of shape {z.shape[:-1]}, but its shape is {target.shape}"
        )
    return z, np.broadcast_to(target, z.shape[:-1])


def _with_labels(z: Array, given: ArrayLike, head: str) -> tuple[Array, Array]:
    """The logits of independent outputs, and a target of floats in the same shape."""
    target = np.asarray(_numbers("the target", given, is_target=True), _FLOAT)
    if target.shape == z.shape:
        return z, target
    if not (target.ndim and _fit_together(z.shape, target.shape)):
        raise InputError(
            f"with head={head!r} the target is a number for each logit, "
            f"of shape {z.shape}, but its shape is {target.shape}"
        )
    shape = np.broadcast_shapes(z.shape, target.shape)
    return np.broadcast_to(z, shape), np.broadcast_to(target, shape)


def _signs(z: Array, target: Array, head: str) -> Array:
    """The target as ±1 in the shape of the logits, once the numbers in both have been checked."""
    if np.count_nonzero(np.isfinite(z)) < z.size:
        raise InputError("logits must be finite numbers")
    if head == "softmax":
        return _class_signs(target, z.shape[-1])
    t = target if head == "tanh" else target + target - ONE
    if np.count_nonzero(np.abs(t) != ONE):
        allowed = "-1 and +1" if head == "tanh" else "zeros and ones"
        raise InputError(f"with head={head!r} the target must hold only {allowed}")
    return t


def _class_signs(index: NDArray[Any], classes: int) -> Array:
    """+1 for the class of each index, and -1 for the others."""
    # Looking rows up in a table is quickest. `argmin` takes a fraction of the time of `min`.
    can_look_up = index.dtype == _INDEX and index.size and classes < _FEW_CLASSES
    if can_look_up and index.item(index.argmin()) >= 0 and index.item(index.argmax()) < classes:
        return _sign_table(classes).take(index, axis=0)
    is_true = index[..., None] == np.arange(classes)
    if np.count_nonzero(is_true) < index.size:
        raise InputError(f"the target must be a class index from 0 to {classes - 1}")
    return 2.0 * is_true - 1.0


@lru_cache(maxsize=_FEW_CLASSES)
def _sign_table(classes: int) -> Array:
    return 2 * np.eye(classes) - 1
