"""The addresses at which people reach this server."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import psutil  # type: ignore[import-untyped]

from veil.core.refusal import Refusal

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
)


def network_host() -> str:
    """This machine's likeliest address on a home network, read from its interfaces."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not each.address.startswith(("127.", "169.254."))
    ]
    return min(found)[2] if found else ""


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
