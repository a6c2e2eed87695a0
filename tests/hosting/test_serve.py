"""Starting `veil serve`."""

import os
import resource
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.api.seats import table
from tests.serving import Server, free_port, veil
from veil.core.refusal import Refusal
from veil.tables.storage.database import named, open_database, read_url
from veil.web import access, addresses
from veil.web.site import Site


def test_unprepared_it_saves_in_the_users_data_folder_and_makes_room_for_connections(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name[:5] != "VEIL_"}
    environment |= {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "veil", "serve", "--no-browser", "--port", "0"]
    command = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *command]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            told = [process.stdout.readline() for _ in range(3)]
            assert resource.prlimit(process.pid, resource.RLIMIT_NOFILE)[0] > 256
        finally:
            process.terminate()
    (file,) = tmp_path.rglob("veil.db")
    assert told[0].startswith("Veil is open at http://127.0.0.1:") and str(file) in told[2]
    assert file.stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_refused_in_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = veil("serve", "--port", port, "--database", f"sqlite:///{tmp_path}/veil.db")
    assert result.returncode == 2
    assert result.stderr == f"Port {port} is already in use; choose another with --port.\n"


def test_a_servers_packs_go_to_each_new_table_of_their_game_and_stay_there(tmp_path):
    pack = tmp_path / "moths.toml"
    pack.write_text('game = "beyond"\n[foes.moth]\nname = "Moth"\nwounds = 2\nharm = 1\n')
    with Server(tmp_path, "--pack", pack) as server, server.client() as http:
        gm, _ = table(http, players=1)
        table(http, "through", players=0)
    pack.unlink()
    with Server(tmp_path) as server, server.client() as http:
        gm.at(http).do("add_foes", foes=["moth"])
        assert gm.at(http).view()["conflict"]["foes"][0]["name"] == "Moth"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("veil.db", "not given as a URL"),
        ("mysql://veil@127.0.0.1/veil", "SQLite or PostgreSQL"),
        ("sqlite://", "needs a file"),
        ("sqlite:///{folder}", "cannot be opened"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("postgres://veil:hunter2@127.0.0.1:{port}/veil", "cannot be opened"),
    ],
)
def test_a_database_that_cannot_be_used_is_refused_without_its_password(tmp_path, written, cause):
    (tmp_path / "notes.txt").write_text("Dear diary" * 99)
    with pytest.raises(Refusal, match=cause) as refused:
        open_database(read_url(written.format(folder=tmp_path, port=free_port())))
    assert "hunter2" not in refused.value.sentence and "\n" not in refused.value.sentence
    assert "hunter2" not in named(read_url("postgresql://veil@127.0.0.1/veil?password=hunter2"))


def test_a_base_url_is_read_as_a_browser_would_name_it():
    assert (
        addresses.read_base_url(" HTTPS://Club.Example:443/Veil/ ") == "https://club.example/Veil"
    )
    for wrong in ("club.example/veil", "https://club.example/a b", "https://club.example:x"):
        with pytest.raises(Refusal, match="base URL"):
            addresses.read_base_url(wrong)


def test_links_name_the_address_that_phones_on_the_home_network_can_open(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.7"}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in interfaces.items()}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: found)
    up = dict.fromkeys(interfaces, SimpleNamespace(isup=True))
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: up)
    site = Site(hall=None, network_host=addresses.network_host())
    app = SimpleNamespace(state=SimpleNamespace(site=site))
    for asked, given in (("localhost:8000", "192.168.1.7:8000"), ("den.local:80", "den.local:80")):
        request = SimpleNamespace(app=app, scope={"scheme": "http"}, headers={"host": asked})
        assert access.public_url(request) == f"http://{given}"
