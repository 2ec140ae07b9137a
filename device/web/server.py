"""Serves the page, by HTTP and HTTPS, on a thread of its own. A port that is taken is tried again."""

import asyncio
import errno
import ipaddress
import logging
import os
import re
import socket
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import ifaddr
from aiohttp import web
from aiohttp.http import HttpProcessingError

from device.match.events import Fault, Serving
from device.match.invitation import Invitation, is_loopback
from device.service.parts import RETRY_S
from device.text import cause_of
from device.web.app import Backend, make_app
from device.web.listener import Listener
from device.web.stalls import Stalls
from rules.rulings import say

MOST_CONNECTIONS = 256  # well under the limit on open files, which the journal needs too
_STEP_S = 0.05
_PORT_REFUSALS = (errno.EADDRINUSE, errno.EACCES)  # Windows reserves whole ranges
# Adapters of virtual machines, containers and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|virbr|veth|u?tun|tap|wg|zt)|virtual|vmware|vpn|tailscale", re.IGNORECASE
)


@dataclass(frozen=True)
class Endpoint:
    """Where the page listens."""

    host: Callable[[], str]  # the server moves when this returns another host
    port: int
    any_port: bool = False  # whether a free port may be used if that one is taken


class _EachFaultOnce(logging.Filter):
    """Logs each bug's traceback once, and no malformed request, so that no phone can fill the log."""

    def __init__(self) -> None:
        super().__init__()
        self._places: set[tuple[str, int | None]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        _, error, trace = record.exc_info or (None, None, None)
        if trace is None or isinstance(
            error, HttpProcessingError | web.RequestPayloadError | ConnectionError
        ):
            return False
        raised_at, known = traceback.extract_tb(trace)[-1], len(self._places)
        self._places.add((raised_at.filename, raised_at.lineno))
        return len(self._places) > known


def reachable_at(host: str) -> str:
    """For a wildcard, the address that the local network knows this machine by."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if not address.is_unspecified:
        return f"[{host}]" if address.version == 6 else host
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str) and not one.ip.startswith(("127.", "169.254."))
    ]
    by_name = f"{socket.gethostname().removesuffix('.local')}.local"
    return min(found, key=lambda one: one[0])[1] if found else by_name


def _wants_a_phone(backend: Backend) -> bool:
    return backend.phone is not None and not backend.phone.sending


def _invitation(host: str, port: int, backend: Backend) -> Invitation:
    return Invitation(f"{reachable_at(host)}:{port}", backend.access.code, _wants_a_phone(backend))


def _cannot_listen(address: str, error: OSError | UnicodeError) -> Fault:
    number = getattr(error, "errno", None) or 0
    why = os.strerror(number) if number > 0 and os.name == "posix" else cause_of(error)
    return Fault("web", say("port-taken", address=address, why=why))


def _is_remote(connection: web.RequestHandler) -> bool:
    peer = connection.transport and connection.transport.get_extra_info("peername")
    return bool(peer and not is_loopback(peer[0]))


async def _serve(
    backend: Backend, endpoint: Endpoint, stopping: threading.Event, announce: Callable[[Invitation], None]
) -> None:
    log = logging.getLogger(__name__)
    log.filters = [_EachFaultOnce()]
    stalls = Stalls()
    runner = web.AppRunner(
        make_app(backend, stalls),
        logger=log,
        access_log=None,
        shutdown_timeout=0.5,
        handler_cancellation=True,
    )
    await runner.setup()
    assert runner.server
    loop, listener = asyncio.get_running_loop(), Listener(runner.server, backend.archive.path.parent)
    tried_at, failed, announced = -RETRY_S, False, None
    host, port = endpoint.host(), endpoint.port
    try:
        while not stopping.is_set():
            if host != endpoint.host():
                host, tried_at = endpoint.host(), -RETRY_S
                listener.stop()
                for connection in filter(_is_remote, runner.server.connections if is_loopback(host) else []):
                    connection.force_close()
            if not listener.listening and loop.time() - tried_at >= RETRY_S:
                tried_at = loop.time()
                try:
                    port = await listener.start(host, port)
                except (OSError, UnicodeError) as error:
                    if endpoint.any_port and getattr(error, "errno", 0) in _PORT_REFUSALS and port:
                        port, tried_at = 0, -RETRY_S
                        continue
                    failed = True
                    backend.offer(_cannot_listen(f"{host}:{port}", error))
                else:
                    backend.offer(Serving(partial(_invitation, host, port, backend)))
                    if failed:
                        backend.offer(Fault("web", None))
            news = host, backend.access.code, _wants_a_phone(backend)
            if listener.listening and announced != news:
                announced = news
                announce(_invitation(host, port, backend))
            for connection in runner.server.connections[:-MOST_CONNECTIONS]:
                connection.force_close()  # the oldest; a real viewer comes straight back
            stalls.sweep(runner.server.connections)
            await asyncio.sleep(_STEP_S)
    finally:
        listener.close()
        await runner.cleanup()


def serve(
    backend: Backend, endpoint: Endpoint, stopping: threading.Event, announce: Callable[[Invitation], None]
) -> None:
    """Returns once `stopping` is set."""
    # Windows' usual loop cannot wait for a socket to be readable, which the listener needs.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(backend, endpoint, stopping, announce))
