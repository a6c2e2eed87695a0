"""Runs the real `veil`, and measures it."""

import os
import subprocess
import sys
import time
from collections import namedtuple

FIGHTER = "hp=16 stat=5 stamina=3 damage=d6"
Measured = namedtuple("Measured", "output seconds cpu_seconds megabytes")


def measure(*arguments):
    """CPU time includes the workers. Memory is the peak of the largest process."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "veil", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed"
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(output, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def duels(runs, workers):
    options = ("--runs", runs, "--seed", 1, "--workers", workers, "--json")
    return measure("sim", "duel", FIGHTER, FIGHTER, *options)
