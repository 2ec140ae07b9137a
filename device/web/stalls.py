"""Drops connections that stay open without sending or reading."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from aiohttp import web

STALLED_S = 10.0
_HEADWAY_BYTES = 2**19  # an upload's deadline restarts each time it has sent this many more


def drop(request: web.BaseRequest) -> None:
    if request.transport:
        request.transport.abort()


def drop_if_unread(request: web.BaseRequest) -> None:
    """Has the kernel drop a viewer that stops reading. Buffers would otherwise hide that for hours."""
    if request.transport:
        with suppress(AttributeError, OSError):  # not Linux
            connection = request.transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, round(1000 * STALLED_S))


class Stalls:
    """Gives each connection `STALLED_S` to send a request's head, and as long again for its body."""

    def __init__(self) -> None:
        self._busy: dict[web.RequestHandler, web.Request] = {}
        self._since: dict[web.RequestHandler, float] = {}
        # The size of each body when its deadline last restarted.
        self._bytes: dict[web.RequestHandler, int] = {}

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
