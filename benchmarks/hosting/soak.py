"""Kills a busy server 100 times with SIGKILL, and checks every acknowledged command each time.

python -m benchmarks.hosting.soak
"""

import argparse
import tempfile

from tests.hosting.kills import survive_kills
from tests.serving import Server

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--kills", type=int, default=100)
parser.add_argument("--database", help="a URL; by default, a temporary SQLite file")
asked = parser.parse_args()
with tempfile.TemporaryDirectory() as folder:
    count = survive_kills(Server(folder, database=asked.database), asked.kills, seed=0)
print(f"{asked.kills} kills: all {count:,} acknowledged commands were there, each once.")
