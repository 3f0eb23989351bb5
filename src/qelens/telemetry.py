"""Switching off what the libraries under qelens would report to their makers."""

import os
import sys

# Each library reads its switch as it starts. Worker processes inherit them.
_SWITCHES = (
    "ORT_DISABLE_TELEMETRY",
    # Also covers hf-xet, and what transformers adds to its requests.
    "HF_HUB_DISABLE_TELEMETRY",
    # Otherwise transformers asks a hosted service to convert an older checkpoint.
    "DISABLE_SAFETENSORS_CONVERSION",
)


def switch_off_telemetry() -> None:
    """`open_session` deals with an ONNX Runtime that has started already."""
    os.environ.update(dict.fromkeys(_SWITCHES, "1"))
    if hub := sys.modules.get("huggingface_hub.constants"):
        vars(hub)["HF_HUB_DISABLE_TELEMETRY"] = True
