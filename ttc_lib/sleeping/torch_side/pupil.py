"""A model with LoRA adapters, which learns one row of lessons at a step."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from peft import LoraConfig, get_peft_model
from torch import Tensor
from transformers import AttentionInterface, AutoModelForCausalLM

from ttc_lib.sleeping.packing import Row
from ttc_lib.sleeping.torch_side.layers import Adapted, Norm, attend

RANK = 16
PADDING = 32  # rows are padded to a multiple of this, since each new shape costs a new kernel


class Pupil:
    def __init__(self, folder: Path, device: str, dtype: torch.dtype) -> None:
        self._device, self._dtype = device, dtype
        AttentionInterface.register("stacked", attend)
        attention = "stacked" if device == "cpu" else "sdpa"
        model = AutoModelForCausalLM.from_pretrained(
            folder, dtype=dtype, attn_implementation=attention, use_safetensors=True
        ).to(device)
        for name, module in list(model.named_modules()):
            if type(module).__name__.endswith("RMSNorm"):
                model.set_submodule(name, Norm(module))
        config = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear")
        config._register_custom_module({torch.nn.Linear: Adapted})
        get_peft_model(model, config, autocast_adapter_dtype=False)
        self.model = model
        self._adapters = [weight for weight in model.parameters() if weight.requires_grad]
        # 16 bits would round a small update away, so the optimiser keeps its own copy in 32.
        self._exact = torch.cat([weight.detach().flatten() for weight in self._adapters]).float()
        self._optimiser = torch.optim.AdamW([self._exact], betas=(0.9, 0.99), weight_decay=0, fused=True)

    def learn(self, row: Row, rate: float) -> float:
        """Take one step, and return the loss before it."""
        loss = self.study(row)
        self._exact.grad = torch.cat([weight.grad.flatten() for weight in self._adapters]).float()
        torch.nn.utils.clip_grad_norm_([self._exact], 1.0)
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()
        parts = self._exact.split([weight.numel() for weight in self._adapters])
        for weight, part in zip(self._adapters, parts, strict=True):
            weight.grad = None
            weight.detach().copy_(part.view_as(weight))
        return loss

    def study(self, row: Row) -> float:
        """The mean loss on the answers' tokens. Its gradients are left on the adapters."""
        padding = [0] * (-len(row.ids) % PADDING)
        sees = self._tensor(row.sight(len(row.ids + padding)))
        mask = torch.zeros_like(sees, dtype=self._dtype).masked_fill_(~sees, -torch.inf)
        places, wanted = self._tensor(row.targets).T
        states = self.model.model(
            input_ids=self._tensor([row.ids + padding]),
            position_ids=self._tensor([row.positions + padding]),
            attention_mask=mask[None, None],
            use_cache=False,
        ).last_hidden_state[0, places]
        loss, slope = _cross_entropy(states.detach(), self.model.lm_head.weight, wanted)
        states.backward(slope)
        return loss

    def merged(self, name: str, values: np.ndarray) -> np.ndarray:
        """A tensor of the original weights, with what was learned added in 32 bits."""
        layer = dict(self.model.named_modules()).get(name.removesuffix(".weight"))
        if not isinstance(layer, Adapted):
            return values
        (adapter,) = layer.active_adapters
        up, down = (half[adapter].weight.detach().float().cpu() for half in (layer.lora_B, layer.lora_A))
        return np.asarray(torch.from_numpy(values).addmm(up, down, alpha=layer.scaling[adapter]).numpy())

    def _tensor(self, values: Any) -> Tensor:
        return torch.tensor(values, device=self._device)


def _cross_entropy(states: Tensor, head: Tensor, wanted: Tensor) -> tuple[float, Tensor]:
    """The loss and its gradient. Autograd would make four 32-bit tables of the size of the vocabulary."""
    chances = (states @ head.T).softmax(-1)
    right = torch.arange(len(wanted), device=wanted.device), wanted
    loss = -chances[right].float().clamp(min=1e-30).log().mean()
    chances[right] = 0
    chances[right] = -chances.sum(-1)  # the chance less one, which 16 bits could not tell from zero
    return float(loss), chances @ head / len(wanted)
