"""HTTP and HTTPS on one port, told apart by the first byte that each connection sends."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

MOST_UNDECIDED = 128  # connections that have sent nothing yet, or are still in their handshake
_TLS_HANDSHAKE = b"\x16"
_GREETING_S = 10.0


class _Accepted(asyncio.Protocol):
    """Takes the socket from asyncio before anything has been read from it."""

    def __init__(self, take: Callable[[socket.socket], None]) -> None:
        self._take = take

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        with suppress(OSError):  # out of descriptors
            self._take(transport.get_extra_info("socket").dup())
        transport.close()


def _context_for(folder: Path) -> ssl.SSLContext:
    from device.web import certificate  # slow to import, and most tables never need it

    return certificate.context_for(folder)


async def _first_byte(connection: socket.socket) -> bytes:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)


class Listener:
    def __init__(self, handler: Callable[[], asyncio.Protocol], data: Path) -> None:
        """`data` is the folder that keeps the certificate."""
        self._handler, self._data = handler, data
        self._server: asyncio.Server | None = None
        self._context: ssl.SSLContext | None = None
        self._making_context = asyncio.Lock()
        self._undecided: list[asyncio.Task[None]] = []

    @property
    def listening(self) -> bool:
        return self._server is not None

    async def start(self, host: str, port: int) -> int:
        """Returns the port, which is any free one if 0 was asked for."""
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Accepted(self._take), host, port)
        return int(self._server.sockets[0].getsockname()[1])

    def _take(self, connection: socket.socket) -> None:
        self._undecided.append(task := asyncio.create_task(self._hand_over(connection)))
        task.add_done_callback(self._undecided.remove)
        for oldest in self._undecided[:-MOST_UNDECIDED]:
            oldest.cancel()

    async def _hand_over(self, connection: socket.socket) -> None:
        # A browser that has yet to accept the certificate breaks off the handshake, which is an OSError.
        with ExitStack() as ours, suppress(OSError):
            ours.enter_context(connection)
            async with asyncio.timeout(_GREETING_S):
                secure = await _first_byte(connection) == _TLS_HANDSHAKE
            context = await self._tls() if secure else None
            ours.pop_all()
            await asyncio.get_running_loop().connect_accepted_socket(
                self._handler, connection, ssl=context, ssl_handshake_timeout=_GREETING_S if secure else None
            )

    async def _tls(self) -> ssl.SSLContext:
        async with self._making_context:
            self._context = self._context or await asyncio.to_thread(_context_for, self._data)
        return self._context

    def stop(self) -> None:
        """Stops accepting connections. Open ones stay open."""
        if self._server:
            self._server.close()
        self._server = None

    def close(self) -> None:
        self.stop()
        for task in self._undecided:
            task.cancel()
