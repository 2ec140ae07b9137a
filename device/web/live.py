"""Pushes the state and the panel to every viewer. Each gets the latest; a slow one just skips some."""

import asyncio
import base64
import json
import logging
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from device.match.snapshot import Snapshot
from device.panel.panel import Panel
from device.web import stalls, views

_logger = logging.getLogger(__name__)
MOST_VIEWERS = 64
_STREAMS_PER_BROWSER = 2  # it keeps six connections to a host for all its tabs, and a stream holds one
_STEP_S = 0.1
_HEARTBEAT_S = 1.0


class Broadcast:
    def __init__(self, latest: Callable[[], Snapshot], panel: Panel, answering: Callable[[], bool]) -> None:
        self._latest, self._panel, self._answering = latest, panel, answering
        self._snapshot: Snapshot | None = None
        self._events: dict[str, bytes] = {}
        self._viewers: dict[asyncio.Event, tuple[float, web.Request]] = {}  # with start times, oldest first
        self._closed = False

    def refresh(self) -> None:
        """Each event is encoded once, however many are watching."""
        picture, secret = self._panel.shown
        # The screen that shows the table's code is for those who can see the device itself.
        fresh: dict[str, object] = {
            "lights": self._panel.lights._asdict(),
            "oled": None if secret else base64.b64encode(picture.tobytes()).decode(),
        }
        if (snapshot := self._latest()) is not self._snapshot:
            self._snapshot, fresh["state"] = snapshot, views.state(snapshot)
        events = self._events | {
            name: f"event: {name}\ndata: {json.dumps(data)}\n\n".encode() for name, data in fresh.items()
        }
        if events != self._events:
            self._events = events
            self._wake()

    def _wake(self) -> None:
        for viewer in self._viewers:
            viewer.set()

    async def run(self) -> None:
        failing = False
        while True:
            try:
                if self._viewers:
                    self.refresh()
                failing = False
            except Exception:  # the next state may be one that can be shown
                if not failing:
                    _logger.exception("the page cannot be brought up to date")
                failing = True
            await asyncio.sleep(_STEP_S)

    def close(self) -> None:
        self._closed = True
        self._wake()

    def _make_room(self, now: float) -> bool:
        """Drops the oldest viewer when full, since it may have stopped reading. A real viewer reconnects."""
        if len(self._viewers) >= MOST_VIEWERS:
            oldest, (since, request) = next(iter(self._viewers.items()))
            if now - since > stalls.STALLED_S:
                del self._viewers[oldest]
                stalls.drop(request)
        return len(self._viewers) < MOST_VIEWERS

    def _has_its_share(self, request: web.Request) -> bool:
        browser = request.query.get("browser")
        streams = sum(other.query.get("browser") == browser for _, other in self._viewers.values())
        return browser is not None and streams >= _STREAMS_PER_BROWSER

    def _once(self) -> web.Response:
        """The present state as one response, for a tab that must poll because it gets no stream."""
        self.refresh()
        body = b"".join([*self._events.values(), b"event: again\ndata: 0\n\n"])
        return web.Response(body=body, content_type="text/event-stream")

    async def watch(self, request: web.Request) -> web.StreamResponse:
        """Streams the state. The stream ends while the referee is not answering, so no board looks live."""
        now = asyncio.get_running_loop().time()
        if self._answering() and self._has_its_share(request):
            return self._once()
        if not self._answering() or not self._make_room(now):
            raise web.HTTPServiceUnavailable
        stalls.drop_if_unread(request)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        changed, sent = asyncio.Event(), dict[str, bytes]()
        self._viewers[changed] = now, request
        try:
            self.refresh()
            await response.prepare(request)
            while not self._closed and self._answering():
                changed.clear()
                news = [event for name, event in self._events.items() if sent.get(name) != event]
                sent = self._events
                async with asyncio.timeout(stalls.STALLED_S):
                    await response.write(b"".join(news) or b"event: beat\ndata: 0\n\n")
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_S):
                        await changed.wait()
        except (TimeoutError, ConnectionError):
            stalls.drop(request)
        finally:
            self._viewers.pop(changed, None)
        return response
