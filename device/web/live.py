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
from device.web import views

_logger = logging.getLogger(__name__)
MOST_VIEWERS = 64
_STEP_S = 0.1
_HEARTBEAT_S = 5.0
_STALLED_S = 10.0


class Broadcast:
    def __init__(self, latest: Callable[[], Snapshot], panel: Panel) -> None:
        self._latest, self._panel = latest, panel
        self._snapshot: Snapshot | None = None
        self._events: dict[str, bytes] = {}
        self._viewers: set[asyncio.Event] = set()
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

    async def watch(self, request: web.Request) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        changed, sent = asyncio.Event(), dict[str, bytes]()
        self._viewers.add(changed)
        try:
            self.refresh()
            await response.prepare(request)
            while not self._closed:
                changed.clear()
                news = [event for name, event in self._events.items() if sent.get(name) != event]
                sent = self._events
                async with asyncio.timeout(_STALLED_S):
                    await response.write(b"".join(news) or b"event: beat\ndata: 0\n\n")
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_S):
                        await changed.wait()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            self._viewers.discard(changed)
        return response
