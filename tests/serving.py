"""A real `veil serve` on a free loopback port, which a test can kill and start again."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30, what="the condition"):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{what} did not come in {seconds} s"
        time.sleep(0.02)
    return value


def veil(*arguments, timeout=120, **options):
    """Runs a command of the real program to its end."""
    command = [sys.executable, "-m", "veil", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)


class Server:
    """`with Server(tmp_path) as server:` serves at `server.url`, from a database in the folder."""

    def __init__(self, folder, *options, database=None, port=None, program=("-m", "veil")):
        self.folder = Path(folder)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = database or f"sqlite:///{self.folder / 'veil.db'}"
        self.log = self.folder / f"server-{self.port}.log"
        self.command = [sys.executable, *program, "serve", "--no-browser", "--port", str(self.port)]
        self.command += ["--database", self.database, *map(str, options)]
        self.process = None

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        started = self.output.count("Ctrl-C")
        environment = {name: value for name, value in os.environ.items() if name[:5] != "VEIL_"}
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=environment)
        try:
            wait_until(lambda: self._has_started(started), 90, "the server")
        except BaseException:
            self.kill()
            raise
        return self

    def _has_started(self, times_before):
        assert self.process.poll() is None, f"the server stopped:\n{self.output}"
        return self.output.count("Ctrl-C") > times_before

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8") if self.log.exists() else ""

    def kill(self):
        """SIGKILL: the server gets no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def restart(self):
        self.kill()
        return self.start()

    def client(self):
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
