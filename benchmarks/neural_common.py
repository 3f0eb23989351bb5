"""What the benchmarks of the recogniser and the aligner share."""

import argparse
import json
import os
import subprocess
from pathlib import Path

from benchmarks.common import QELENS


def parser(description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "--work", type=Path, required=True, help="a folder for the models; finished steps in it are reused"
    )
    return arguments


def make(output, *command):
    """Run a qelens command that writes `output`, unless it has run already. Returns its CPU minutes."""
    record = output.with_name(f"{output.name}.cost.json")
    command = [str(part) for part in (*command, "-o", output)]
    if not (output.exists() and record.exists() and json.loads(record.read_bytes())["command"] == command):
        before = os.times()
        subprocess.run([*QELENS, *command], check=True)
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        record.write_text(json.dumps({"command": command, "seconds": seconds}), encoding="utf-8")
    return json.loads(record.read_bytes())["seconds"] / 60
