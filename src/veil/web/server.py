"""Running the application on uvicorn."""

import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn

from veil.core.refusal import Refusal
from veil.tables import limits
from veil.web.app import create_app
from veil.web.site import Site


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is already in use; choose another with --port.") from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise Refusal(f"Veil cannot listen on {host}, port {port}: {cause}.") from None


class _Server(uvicorn.Server):
    ready: Callable[[], None]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.ready()

    def stop_with_the_terminal(self) -> None:
        """Closing it then stops as cleanly as Ctrl-C does. Under nohup, the server stays."""

        def stop(*_: object) -> None:
            self.should_exit = True

        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, stop)


def _allow_connections() -> None:
    """Each takes a file descriptor, and a shell commonly starts with 256 or 1,024 of them."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.CONNECTIONS
        if 0 <= soft < wanted:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def keep_pauses_short() -> None:
    # The writer's thread needs the interpreter for moments, and would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    # What start-up made lives for good, and walking it again would pause every table.
    gc.collect()
    gc.freeze()
    # A move's objects die by their counts, so collections find little. Frequent ones pause nobody,
    # and with -1 each takes in the middle generation, so that no survivor is walked twice.
    gc.set_threshold(200, -1, 50_000)


def run(site: Site, listener: socket.socket, ready: Callable[[], None]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    config = uvicorn.Config(
        create_app(site),
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=4_096,
        ws_per_message_deflate=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    _allow_connections()
    keep_pauses_short()
    server = _Server(config)
    server.ready = ready
    server.stop_with_the_terminal()
    server.run([listener])
