"""Leaner forms of three layers. On a CPU, the stock ones spend half of a step outside the large products."""

from typing import Any

import torch
from peft.tuners.lora import Linear
from torch import Tensor


class Adapted(Linear):
    """peft's layer, adding its change into the output rather than in three more passes over it."""

    def forward(self, x: Tensor) -> Tensor:
        (name,) = self.active_adapters
        rows = x.flatten(0, -2)
        change = self.lora_A[name](rows), self.lora_B[name].weight.T
        return self.base_layer(rows).addmm_(*change, alpha=self.scaling[name]).view(*x.shape[:-1], -1)


class Norm(torch.nn.Module):
    """A frozen RMS norm that makes no 32-bit copies."""

    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.weight, self._epsilon = stock.weight, stock.variance_epsilon

    def forward(self, x: Tensor) -> Tensor:
        return _Normalised.apply(x, self._epsilon) * self.weight


class _Normalised(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, epsilon: float) -> Tensor:
        scale = ((x * x).sum(-1, keepdim=True).float() / x.shape[-1] + epsilon).rsqrt().to(x.dtype)
        context.save_for_backward(unit := x * scale, scale)
        return unit

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor, None]:
        unit, scale = context.saved_tensors
        along = (slope * unit).sum(-1, keepdim=True) / -unit.shape[-1]
        return torch.addcmul(slope, unit, along).mul_(scale), None


def attend(
    _: Any, query: Tensor, key: Tensor, value: Tensor, mask: Tensor, scaling: float, **__: Any
) -> tuple[Tensor, None]:
    """Attention within one row, as two products. Heads that share a key are stacked."""
    _, heads, length, width = query.shape
    stacked = query.reshape(key.shape[1], -1, width)
    scores = torch.baddbmm(mask[0, 0].repeat(heads // key.shape[1], 1), stacked, key[0].mT, alpha=scaling)
    return (scores.softmax(-1) @ value[0]).view(1, heads, length, width).transpose(1, 2), None
