"""Which of a machine's addresses an invite carries, from made-up interfaces and routes."""

import socket
from types import SimpleNamespace

import pytest

from tests.api.seats import table
from tests.serving import Server
from veil.web import addresses

LINUX = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
enp0s8 00000000 0138A8C0 0003 0 0 20100 00000000 0 0 0
enp0s8 0038A8C0 00000000 0001 0 0 100 00FFFFFF 0 0 0
wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0
"""
WINDOWS = """Netzwerkziel Netzwerkmaske Gateway Schnittstelle Metrik
0.0.0.0 0.0.0.0 10.0.0.1 10.0.0.23 35
192.168.56.0 255.255.255.0 Auf Verbindung 192.168.56.1 281
0.0.0.0 0.0.0.0 10.0.0.1 Standard
"""
MAC_ON_A_VPN = """Destination Gateway Flags Netif Expire
default link#22 UCSg utun4
default 10.0.0.1 UGScIg en0
"""
REAL, HOST_ONLY = "10.0.0.23", "192.168.56.1"


@pytest.mark.parametrize(
    ("routes", "interfaces"),
    [
        (LINUX, {"wlan0": REAL, "enp0s8": HOST_ONLY}),
        (WINDOWS, {"WLAN": REAL, "Ethernet 2": HOST_ONLY}),
        (MAC_ON_A_VPN, {"en0": REAL, "bridge100": HOST_ONLY, "utun4": "10.8.0.2"}),
        ("", {"wlan0": "192.168.1.7", "eth1": "10.1.1.1", "docker0": "172.17.0.1"}),
    ],
    ids=["linux", "windows", "mac", "no route"],
)
def test_the_default_route_s_address_comes_first(monkeypatch, routes, interfaces):
    every = {"lo": "127.0.0.1", **dict(reversed(interfaces.items()))}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in every.items()}
    up = dict.fromkeys(every, SimpleNamespace(isup=True))
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(addresses, "_routing_table", lambda: routes)
    assert addresses.network_hosts() == list(interfaces.values())


# It believes that it listens everywhere, at two addresses, and listens on loopback alone.
AT_HOME = f"""
from veil.cli import main
from veil.web import addresses, server
listen = server.listen
server.listen = lambda host, port: listen("127.0.0.1", port)
addresses.network_hosts = lambda: ["{REAL}", "{HOST_ONLY}"]
main()
"""


def test_the_invite_carries_the_likeliest_address_and_offers_the_others(tmp_path):
    with (
        Server(tmp_path, "--host", "0.0.0.0", program=("-c", AT_HOME)) as server,
        server.client() as http,
    ):
        (gm,) = table(http, players=0)
        first, second = (f"http://{host}:{server.port}" for host in (REAL, HOST_ONLY))

        def panel(at="", **headers):
            path = f"/t/{gm.table}/{gm.id}/panels/invite"
            return http.get(path, params={"at": at}, headers=gm.cookie | headers).text

        assert f"open {first}/" in server.output and f"try {second}/" in server.output
        assert f'value="{first}/t/' in panel() and f">{second}</button>" in panel()
        assert f'value="{second}/t/' in panel(second) and f">{first}</button>" in panel(second)
        assert f'value="{first}/t/' in panel("https://elsewhere.example")
        assert 'value="http://den.local/t/' in panel(Host="den.local")
