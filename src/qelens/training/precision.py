"""The precision that networks are trained in."""

import torch


def mixed_precision(device: torch.device) -> torch.autocast:
    """bf16 where the hardware has it; emulated, it is slower than fp32."""
    if device.type == "cuda":
        return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.autocast(
        "cpu", torch.bfloat16, device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    )
