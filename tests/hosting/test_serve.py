"""Starting `veil serve`."""

import os
import resource
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest

from tests.api.seats import table
from tests.serving import Server, free_port, veil, wait_until
from tests.tables.room import Room
from veil.core.refusal import Refusal
from veil.tables.storage.database import named, open_database, read_url
from veil.web import addresses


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


@pytest.mark.long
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


def games_in_a_copy(server):
    """The tables in a copy of the database's one file."""
    copy = shutil.copy(server.folder / "veil.db", server.folder / f"copy-{time.time_ns()}.db")
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as connection:
        return connection.execute("SELECT count(*) FROM tables").fetchone()[0]
    return 0


def hanging_up(disposition):
    """Starts Veil as a terminal or nohup does, whatever the tests themselves inherited."""
    setting = f"import signal; signal.signal(signal.SIGHUP, signal.{disposition})"
    return "-c", f"{setting}; from veil.cli import main; main()"


def test_closing_the_terminal_leaves_every_game_in_the_one_file(tmp_path):
    with Server(tmp_path, program=hanging_up("SIG_DFL")) as server, server.client() as http:
        table(http)
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
    assert games_in_a_copy(server) == 1 and not (tmp_path / "veil.db-wal").exists()


def test_under_nohup_it_stays_and_a_copy_of_the_one_file_soon_holds_the_games(tmp_path):
    with Server(tmp_path, program=hanging_up("SIG_IGN")) as server, server.client() as http:
        server.process.send_signal(signal.SIGHUP)
        gm, *_ = table(http)
        wait_until(lambda: games_in_a_copy(server) == 1, what="the checkpoint")
        gm.do("say", text="Still here")


def test_postgresql_in_another_encoding_keeps_every_name_or_is_refused(postgres):
    with pytest.raises(Refusal, match="is in LATIN1, and names and cards need UTF-8"):
        open_database(read_url(postgres.new_database("LATIN1")))
    bare = postgres.new_database("SQL_ASCII")
    with Room(bare) as room:
        host = room.run(room.hall.create("beyond", "李雷 ♥"))
    with Room(bare) as room:
        assert room.run(room.hall.sit(host.table_id, host.token)).name == "李雷 ♥"
