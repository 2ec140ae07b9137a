"""Serves the page, by HTTP and HTTPS, on a thread of its own. A port that is taken is tried again."""

import asyncio
import ipaddress
import logging
import os
import socket
import subprocess
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from device.match.events import Fault, Invitation, Serving
from device.service.parts import RETRY_S
from device.text import cause_of
from device.web.app import Backend, make_app
from device.web.listener import Listener
from device.web.stalls import Stalls
from rules.rulings import say

MOST_CONNECTIONS = 256  # well under the limit on open files, which the journal needs too
_STEP_S = 0.05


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
    with suppress(OSError, subprocess.TimeoutExpired, IndexError):
        listed = subprocess.run(
            ["hostname", "-I"], capture_output=True, text=True, timeout=2, check=False
        ).stdout
        return [one for one in listed.split() if "." in one][0]  # noqa: RUF015
    return f"{socket.gethostname().removesuffix('.local')}.local"


def _wants_a_phone(backend: Backend) -> bool:
    return backend.phone is not None and not backend.phone.sending


def _invitation(host: str, port: int, backend: Backend) -> Invitation:
    return Invitation(f"{reachable_at(host)}:{port}", backend.access.code, _wants_a_phone(backend))


async def _serve(
    backend: Backend, host: str, port: int, stopping: threading.Event, announce: Callable[[Invitation], None]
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
    try:
        while not stopping.is_set():
            if not listener.listening and loop.time() - tried_at >= RETRY_S:
                tried_at = loop.time()
                try:
                    port = await listener.start(host, port)
                except (OSError, UnicodeError) as error:
                    number = getattr(error, "errno", None) or 0
                    failed, why = True, os.strerror(number) if number > 0 else cause_of(error)
                    backend.offer(Fault("web", say("port-taken", address=f"{host}:{port}", why=why)))
                else:
                    backend.offer(Serving(partial(_invitation, host, port, backend)))
                    if failed:
                        backend.offer(Fault("web", None))
            news = backend.access.code, _wants_a_phone(backend)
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
    backend: Backend, host: str, port: int, stopping: threading.Event, announce: Callable[[Invitation], None]
) -> None:
    """Returns once `stopping` is set."""
    asyncio.run(_serve(backend, host, port, stopping, announce))
