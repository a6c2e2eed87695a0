import csv
import io
import os
import pty
import signal
import socket
import subprocess
import sys
import tracemalloc
from math import comb

import psutil
import pytest
from distributed import LocalCluster

from tests.lab import packs
from tests.lab.packs import EVEN
from tests.serving import free_port, wait_until
from veil import simulate_fight
from veil.core.refusal import Refusal
from veil.games.through.lab.duels import ENDS, read_duel
from veil.lab.answers import spreadsheet
from veil.lab.figures import beyond_noise, mean, share
from veil.lab.simulation.comparison import differences
from veil.lab.simulation.simulator import simulate
from veil.lab.simulation.tally import Tally
from veil.lab.simulation.workers import Crew

DUEL = ("sim", "duel", EVEN, EVEN)


@pytest.fixture
def fight(tmp_path):
    """The start of a command that has the home-made pack of Beyond."""
    (tmp_path / "mine.toml").write_text(packs.BEYOND, encoding="utf-8")
    return "sim", "fight", "beyond", "--pack", "mine.toml", "--seed", 1, "--workers", 1


def test_one_seed_gives_one_result_at_any_number_of_workers(veil):
    one, two, three = (
        veil.json(*DUEL, "--runs", 1_501, "--seed", 7, "--workers", n) for n in (1, 2, 3)
    )
    assert one == two == three
    assert sum(one[end] for end in ENDS) == 1_501
    other = veil.json(*DUEL, "--runs", 1_501, "--seed", 8, "--workers", 1)
    assert other["measures"] != one["measures"]


def test_runs_differ_from_each_other_and_from_those_of_the_next_seed():
    duel = read_duel(EVEN, EVEN)
    logs = {tuple(duel.replay(seed, run)) for seed in (1, 2, 11) for run in range(1, 21)}
    assert len(logs) == 60


def test_a_real_dask_cluster_gives_the_same_counts(veil, fight, monkeypatch):
    monkeypatch.setattr("veil.lab.simulation.workers.CONNECT_SECONDS", 60)
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        for command in (
            (*DUEL, "--runs", 3_000, "--seed", 3, "--workers", 1),
            (*fight, "--party", "hob", "--foes", "sparrer", "--runs", 40),
        ):
            remote = veil.json(*command, "--scheduler", cluster.scheduler_address)
            assert remote == veil.json(*command)
        assert cluster.scheduler.n_tasks >= 8


def test_a_scheduler_that_is_not_there_is_refused(veil, monkeypatch):
    monkeypatch.setattr("veil.lab.simulation.workers.CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ports = (free_port(), silent.getsockname()[1], "port")
        for address in (*(f"tcp://127.0.0.1:{port}" for port in ports), ""):
            assert "No Dask scheduler" in veil.refuses(*DUEL, "--scheduler", address)


def test_a_replay_is_the_very_run_that_was_counted(veil):
    counts = veil.json(*DUEL, "--runs", 30, "--seed", 5, "--workers", 1)
    logs = [veil.json(*DUEL, "--seed", 5, "--replay", run)["log"] for run in range(1, 31)]
    for end, words in ENDS.items():
        assert sum(log[-1] == f"{words}." for log in logs) == counts[end]
    rounds = sum(line.startswith("Round ") for log in logs for line in log)
    assert rounds == sum(int(n) * runs for n, runs in counts["measures"]["rounds"].items())


def test_a_fight_replays_too(veil, fight):
    command = (*fight, "--party", "hob", "--foes", "sparrer")
    won = veil.json(*command, "--runs", 12)["results"]["won"]
    logs = [veil.says(*command, "--replay", run) for run in range(1, 13)]
    assert 0 < won == sum("the party has won" in log for log in logs) < 12


def test_the_spreadsheet_holds_what_the_json_does(veil):
    command = (*DUEL, "--runs", "1,000", "--seed", 2, "--workers", 1)
    data, rows = veil.json(*command), [*csv.DictReader(io.StringIO(veil.says(*command, "--csv")))]
    results = {row["value"]: row for row in rows if row["measure"] == "result"}
    for end in ENDS:
        assert int(results[end]["count"]) == data[end]
        bounds = [float(results[end][bound]) for bound in ("low", "high")]
        assert bounds == pytest.approx(data["intervals"][end], abs=1e-6)
    assert sum(int(row["count"]) for row in rows if row["measure"] == "rounds") == 1_000


def test_a_name_is_never_a_formula():
    assert spreadsheet([("=1+1", "@x", "a,b", -3)]) == "'=1+1,'@x,\"a,b\",-3\n"
    assert spreadsheet([(" =1",)]) == "' =1\n"


@pytest.mark.parametrize("arrivals", [(3, 700), (700, 3)])
def test_the_run_to_replay_is_the_first_whichever_worker_finishes_first(arrivals):
    whole = Tally()
    for run in arrivals:
        part = Tally()
        part.examples["won"] = run
        whole.absorb(part)
    assert whole.examples == {"won": 3}


def test_without_a_seed_it_names_the_one_it_chose(veil):
    first = veil.json(*DUEL, "--runs", 50, "--workers", 1)
    assert first == veil.json(*DUEL, "--runs", 50, "--workers", 1, "--seed", first["seed"])


@pytest.mark.parametrize("chance", [0.03, 0.3, 0.5])
def test_an_interval_holds_the_truth_about_95_times_in_100(chance):
    runs = 200
    covered = sum(
        comb(runs, n) * chance**n * (1 - chance) ** (runs - n)
        for n in range(runs + 1)
        if share(n, runs).low <= chance <= share(n, runs).high
    )
    assert 0.93 < covered < 0.975


def test_noise_is_judged_more_strictly_among_many_figures():
    assert beyond_noise(share(560, 1_000), share(500, 1_000))
    assert not beyond_noise(share(560, 1_000), share(500, 1_000), among=50)
    sides = {"Wins": share(500, 1_000)}, {"Wins": share(560, 1_000)}
    [alone], [among_many] = (differences(*sides, "share", among) for among in (1, 50))
    assert alone.standing == "more than noise" != among_many.standing
    assert mean({1: 50, 3: 50}).error == pytest.approx(0.1, rel=0.03)
    assert not beyond_noise(mean({2: 2}), mean({5: 2}))


def test_more_runs_take_no_more_memory():
    duel, peaks = read_duel(*["hp=1 stat=5 stamina=1 damage=1"] * 2), []
    for runs in (10, 300, 3_000):
        tracemalloc.start()
        simulate(duel, runs, 1, Crew())
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 20_000


@pytest.mark.timeout(120)
def test_ctrl_c_stops_the_progress_bar_and_every_worker():
    screen, terminal = pty.openpty()
    # A shell starts a background job with Ctrl-C ignored, and its children would inherit that.
    at_a_terminal = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from veil.cli import main; main()"
    )
    command = [sys.executable, "-c", at_a_terminal, *DUEL, "--runs", "100000000", "--workers", "2"]
    how = {"stdout": terminal, "stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen(command, start_new_session=True, **how) as process:
        os.close(terminal)
        try:
            shown = b""
            while shown.count(b"Playing") < 4:
                shown += os.read(screen, 4_096)
            workers = psutil.Process(process.pid).children(recursive=True)
            os.killpg(process.pid, signal.SIGINT)
            while b"Stopped." not in shown:
                shown += os.read(screen, 4_096)
            assert process.wait(60) == 130
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            os.close(screen)
    assert len(workers) >= 2
    assert b"Traceback" not in shown
    wait_until(lambda: not any(worker.is_running() for worker in workers))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--runs", "0"], "1 to 100,000,000"),
        (["--runs", "10000000000000000"], "1 to 100,000,000"),
        (["--runs", "many"], "whole number"),
        (["--workers", "0"], "1 to 256"),
        (["--seed", "lucky"], "whole number"),
        (["--replay", "3"], "--seed"),
        (["--csv", "--json"], "either"),
    ],
)
def test_bad_options_are_refused(veil, options, cause):
    assert cause in veil.refuses(*DUEL, *options)


def test_any_party_against_any_foes(veil, fight, tmp_path):
    (tmp_path / "brann.toml").write_text(packs.SHEET)
    command = (*fight, "--party", "hob, Odile Finch", "--sheet", "brann.toml", "--runs", 5)
    assert veil.json(*command, "--foes", "straw-man")["results"] == {"won": 5, "lost": 0}
    assert veil.json(*command, "--foes", "avalanche")["results"] == {"won": 0, "lost": 5}
    titles = {
        veil.says(*command, "--foes", typed).splitlines()[0]
        for typed in ("2 straw-man", "Straw Man x2", "straw_man, STRAW-MAN", "2× straw man")
    }
    assert titles == {"Hob Marrable, Odile Finch and Brann against Straw Man ×2"}
    assert "Sparrer, the 2nd" in veil.says(*command, "--foes", "Sparrer, the 2nd")


@pytest.mark.parametrize(
    ("game", "party", "foe", "title"),
    [
        ("beyond", "medium hob medium", "bailiff", "Medium, Hob Marrable and Medium 2 against"),
        ("through", "Ash reader, oathless", "husk", "Ash reader and Oathless against"),
    ],
)
def test_a_class_stands_for_a_typical_member(veil, game, party, foe, title):
    few = ("--party", party, "--runs", 1, "--workers", 1)
    assert veil.says("sim", "fight", game, "--foes", foe, *few).startswith(title)


def test_a_script_can_fight_in_through_with_its_own_pack(tmp_path):
    (pack := tmp_path / "mine.toml").write_text(packs.THROUGH)
    for foe, result in (("scarecrow", "won"), ("tide", "lost")):
        counts = simulate_fight("through", ["maud", "ysolde"], foe, runs=6, seed=1, packs=pack)
        assert counts == {"won": 0, "lost": 0, "fled": 0, "unfinished": 0, result: 6}
    with pytest.raises(Refusal, match="did you mean"):
        simulate_fight("through", "maud", "scarecorw", packs=[pack])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--foes", "sparrer"], "The party is missing"),
        (["--party", "hob hob", "--foes", "sparrer"], "twice"),
        (["--party", "hob", "--foes", "999999999 sparrer"], "1 to 20 foes"),
        (["--party", "hob", "--foes", "sparrer", "--set", "tunde"], "tuned"),
        (["--sheet", "mine.toml", "--foes", "sparrer"], "mine.toml"),
    ],
)
def test_a_bad_fight_is_refused(veil, fight, options, cause):
    assert cause in veil.refuses(*fight, *options)


def test_an_adventure_counts_its_endings(veil, fight):
    command = ("sim", "adventure", "the toss", *fight[3:], "--size", 1)
    data = veil.json(*command, "--runs", 60)
    assert data["results"].keys() == {"heads", "tails"}
    assert 15 < data["results"]["heads"] == data["measures"]["outcome"]["won"] < 45
    assert "played by Medium" in veil.says(*command, "--party", "medium", "--runs", 1)
    assert "It spins." in veil.says(*command, "--replay", 1)
