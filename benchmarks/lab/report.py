"""How long each game's playtest report takes on two workers.

python -m benchmarks.lab.report [--quick]
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.lab.program import measure


def main(*options):
    with tempfile.TemporaryDirectory() as folder:
        for game in ("beyond", "through"):
            out = ("--out", Path(folder, f"{game}.html"), "--json")
            made = measure("playtest", game, "--seed", 1, "--workers", 2, *out, *options)
            runs = json.loads(made.output)["runs"]
            print(
                f"{game:8}{runs:7,} runs in {made.seconds:.0f} s ({made.cpu_seconds:.0f} s of CPU)"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
