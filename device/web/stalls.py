"""Drops connections that hold a place and do nothing with it."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from aiohttp import web

STALLED_S = 10.0
_HEADWAY_BYTES = 2**19  # a long upload earns more time with each so many


def drop(request: web.BaseRequest) -> None:
    if request.transport:
        request.transport.abort()


def drop_if_unread(request: web.BaseRequest) -> None:
    """Buffers would take a viewer's few bytes for hours. Only the kernel knows that they go nowhere."""
    if request.transport:
        with suppress(AttributeError, OSError):  # not Linux
            connection = request.transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, round(1000 * STALLED_S))


class Stalls:
    """Gives each connection so long to send the head of a request, and as long again for its body."""

    def __init__(self) -> None:
        self._busy: dict[web.RequestHandler, web.Request] = {}
        self._since: dict[web.RequestHandler, float] = {}
        self._bytes: dict[web.RequestHandler, int] = {}  # of its body, when it last made headway

    @web.middleware
    async def watch(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        self._busy[request.protocol] = request
        self._since.pop(request.protocol, None)
        try:
            return await handler(request)
        finally:
            del self._busy[request.protocol]
            self._since.pop(request.protocol, None)

    def sweep(self, connections: Iterable[web.RequestHandler]) -> None:
        now = asyncio.get_running_loop().time()
        awaited = (one for one in connections if one not in self._busy or not self._is_whole(one))
        self._since = {one: self._since.get(one, now) for one in awaited}
        self._bytes = {one: self._bytes.get(one, 0) for one in self._since if one in self._busy}
        for one, then in self._bytes.items():
            if (sent := self._busy[one].content.total_bytes) > then + _HEADWAY_BYTES:
                self._since[one], self._bytes[one] = now, sent
        for connection, since in self._since.items():
            if now - since > STALLED_S and connection.transport:
                connection.transport.abort()

    def _is_whole(self, connection: web.RequestHandler) -> bool:
        return self._busy[connection].content.is_eof()
