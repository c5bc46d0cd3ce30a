"""Calling a PyTorch loss on numpy arrays, as if on one pattern at a time."""

import copy
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import torch

from objectives.base import Array
from objectives.errors import InputError

Batched = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]

_TRIAL_PATTERNS = 7


class _Method(NamedTuple):
    """`batched` gives one loss for each pattern, from logits of this `dtype`."""

    batched: Batched
    dtype: torch.dtype


class Runner:
    """Logits z and targets t = ±1 have shape (..., M). It equals no other, so caches stay right."""

    def __init__(self, fn: Callable[..., Any], head: str) -> None:
        # The copy keeps later changes to a module from making cached pictures wrong.
        self._fn = copy.deepcopy(fn).cpu().double() if isinstance(fn, torch.nn.Module) else fn
        self.head = head
        self._methods: dict[int, _Method] = {}

    def losses(self, z: Array, t: Array) -> Array:
        z, t = np.broadcast_arrays(z, t)
        if not z.size:
            return np.zeros(z.shape[:-1])
        batched, dtype = self._method(z.shape[-1])
        with torch.no_grad():
            return _array(batched(*self._tensors(z, t, dtype))).reshape(z.shape[:-1])[()]

    def gradients(self, z: Array, t: Array) -> Array:
        z, t = np.broadcast_arrays(z, t)
        if not z.size:
            return np.zeros(z.shape)
        batched, dtype = self._method(z.shape[-1])
        with torch.inference_mode(False), torch.enable_grad():
            logits, target = self._tensors(z, t, dtype)
            total = batched(logits.requires_grad_(), target).sum()
            if not total.requires_grad:
                return np.zeros(z.shape)
            (gradient,) = torch.autograd.grad(total, logits, materialize_grads=True)
        return _array(gradient).reshape(z.shape)

    def _tensors(self, z: Array, t: Array, dtype: torch.dtype) -> tuple[torch.Tensor, torch.Tensor]:
        z, t = z.reshape(-1, z.shape[-1]), t.reshape(-1, z.shape[-1])
        if self.head == "softmax":
            return torch.tensor(z, dtype=dtype), torch.tensor(t.argmax(axis=-1))
        target = t if self.head == "tanh" else (1 + t) / 2
        return torch.tensor(z, dtype=dtype), torch.tensor(target, dtype=dtype)

    def _method(self, outputs: int) -> _Method:
        if outputs not in self._methods:
            self._methods[outputs] = self._tried_out(outputs)
        return self._methods[outputs]

    def _tried_out(self, outputs: int) -> _Method:
        """The fastest way to call it that gives, on a trial batch, what the slowest gives."""
        z = np.random.default_rng(0).normal(size=(_TRIAL_PATTERNS, outputs))
        t = 2 * np.eye(max(outputs, 2), outputs)[np.arange(len(z)) % max(outputs, 2)] - 1
        try:
            trial = self._tensors(z, t, torch.float64)
            alone = self._one_by_one(*trial)
        except RuntimeError:  # A function may hold weights in single precision.
            trial = self._tensors(z, t, torch.float32)
            alone = self._one_by_one(*trial)

        def agree(first: torch.Tensor, second: torch.Tensor) -> bool:
            return np.allclose(_array(first), _array(second), rtol=1e-5, equal_nan=True)

        together = self._called(*trial).sum()
        if not agree(together, alone.sum()) and not agree(together, alone.mean()):
            raise InputError(
                "the loss of a batch must be the sum or the mean of its patterns' losses, and must "
                "not be random; with class weights, use reduction='none'"
            )
        for batched in (self._unreduced, torch.vmap(self._alone)):
            # Reshaping fails on a reduced loss, and vmap on a branch that depends on the data.
            with suppress(RuntimeError):
                if agree(batched(*trial), alone):
                    return _Method(batched, trial[0].dtype)
        return _Method(self._one_by_one, trial[0].dtype)

    def _called(self, logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        loss = self._fn(logits.clone(), target.clone())  # It may change them in place.
        if not isinstance(loss, torch.Tensor):
            raise InputError(f"the loss must return a tensor, not {type(loss).__name__}")
        return loss

    def _unreduced(self, logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        return self._called(logits, target).reshape(len(logits), -1).sum(dim=1)

    def _alone(self, logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        return self._called(logits[None], target[None]).sum()

    def _one_by_one(self, logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        return torch.stack(list(map(self._alone, logits, target)))


def _array(tensor: torch.Tensor) -> Array:
    return tensor.detach().double().numpy()
