"""The addresses at which people reach this server."""

import ipaddress
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil  # type: ignore[import-untyped]

from veil.core.refusal import Refusal

_VPN = ("tun", "utun", "tap", "wg", "tailscale", "ppp")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
_LINUX_ROUTES = Path("/proc/net/route")


def network_hosts() -> list[str]:
    """This machine's addresses, the likeliest for a phone in the same room first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    routes = _default_routes(_routing_table())

    def rank(interface: str, address: str) -> tuple[bool, int, bool, bool]:
        # Windows names a route's interface by its address.
        places = (at for at, words in enumerate(routes) if interface in words or address in words)
        name = interface.lower()
        unlikely = name.startswith(_VIRTUAL), not address.startswith("192.168.")
        return name.startswith(_VPN), next(places, len(routes)), *unlikely

    found = [
        (rank(interface, each.address), each.address)
        for interface, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if interface in up and each.family == socket.AF_INET
        if not each.address.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found)]


def _routing_table() -> str:
    """Read from the system, so that nothing is sent and no network is needed."""
    with suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "linux":
            return _LINUX_ROUTES.read_text(errors="replace")
        listed = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5)
        return listed.stdout.decode(errors="replace")
    return ""


def _default_routes(table: str) -> list[list[str]]:
    """The words of each default route in a system's routing table, the preferred one first."""
    found = []
    for words in map(str.split, table.splitlines()):
        match words:
            case [_, "00000000", _, _, _, _, metric, "00000000", *_]:  # Linux
                found.append((int(metric), words))
            case ["0.0.0.0", "0.0.0.0", *_, metric] if metric.isdecimal():  # Windows
                found.append((int(metric), words))
            case ["default", *_]:  # macOS and the BSDs list them in order.
                found.append((len(found), words))
    return [words for _, words in sorted(found)]


def is_own_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def read_base_url(written: str) -> str:
    url = written.strip().rstrip("/")
    if not re.fullmatch(r"(?i:https?)://[\w.:\[\]-]+(/[\w.~-]+)*", url, re.ASCII):
        raise Refusal("The base URL is the address that players open, as in https://host/veil.")
    try:
        parts = urlsplit(url)
        port = {"http": 80, "https": 443}[parts.scheme] == parts.port
    except ValueError as error:
        raise Refusal(f"The base URL cannot be read: {error}.") from None
    # Browsers leave the usual port out of the origin that they send.
    host = parts.netloc.lower().rpartition(":")[0] if port else parts.netloc.lower()
    return f"{parts.scheme}://{host}{parts.path}"


def personal_link(public_url: str, table: str, token: str) -> str:
    """A fragment never reaches a server, its log, a referrer or a chat program's preview."""
    return f"{public_url}/t/{table}/link#{token}"


def invite_link(public_url: str, table: str, invite: str) -> str:
    return f"{public_url}/t/{table}/join#{invite}"
