"""A real PostgreSQL and a real nginx, from the system's packages, on loopback ports."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from tests.serving import free_port, wait_until


def program(name, install):
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
        return found
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{name} is missing: {install}")


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


class Postgres:
    def __init__(self, fsync=False):
        self._fsync = "on" if fsync else "off"

    def __enter__(self):
        initdb = program("initdb", "apt-get install postgresql")
        self._server = Path(initdb).resolve().with_name("postgres")
        self._numbers, self.port = itertools.count(), free_port()
        # PostgreSQL refuses to run as root, and pytest's folders are closed to other users.
        self._folder = Path(tempfile.mkdtemp(prefix="veil-postgres-"))
        self._options = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._options["user"] = "nobody"
        settings = ["--no-sync", "--auth=trust", "--username=veil", "--no-locale", "-E", "UTF8"]
        subprocess.run([initdb, *settings, "-D", "data"], check=True, **self._options)
        self.start()
        return self

    def start(self):
        command = [self._server, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self._process = subprocess.Popen(
            [*command, "-c", f"fsync={self._fsync}"], stderr=subprocess.DEVNULL, **self._options
        )
        wait_until(self._answers, what="PostgreSQL")

    def _answers(self):
        assert self._process.poll() is None, "PostgreSQL stopped"
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False

    def stop(self):
        """Ends every connection at once."""
        self._process.send_signal(signal.SIGINT)
        self._process.wait(60)

    def url(self, name):
        return f"postgresql://veil@127.0.0.1:{self.port}/{name}"

    def new_database(self, encoding="UTF8"):
        name = f"veil_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return self.url(name)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)


def certificate(folder):
    """A self-signed certificate for 127.0.0.1, as fullchain.pem and privkey.pem."""
    command = [
        program("openssl", "apt-get install openssl"),
        "req",
        "-x509",
        "-nodes",
        "-subj",
        "/CN=Veil",
    ]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-out", "fullchain.pem", "-keyout", "privkey.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"


@contextmanager
def nginx(folder, server_block, port):
    """As one process of the present user, with all of its files in the folder."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid;"
        f"events {{}} http {{ access_log access.log; {paths} {server_block} }}"
    )
    command = [
        program("nginx", "apt-get install nginx-light"),
        "-p",
        folder,
        "-c",
        "nginx.conf",
        "-e",
        "stderr",
    ]
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port), what="nginx")
            assert process.poll() is None, "nginx refused its configuration"
            yield
        finally:
            process.terminate()
