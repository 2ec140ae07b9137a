"""The cookies that let a browser in. They are given and taken only where the network cannot read them."""

from typing import Literal

from aiohttp import web

from device.match.invitation import is_loopback

Pass = Literal["table", "camera"]


def _stays_on_this_machine(request: web.Request) -> bool:
    return is_loopback(request.remote or "") and is_loopback(request.host)


def is_private(request: web.Request) -> bool:
    return request.secure or _stays_on_this_machine(request)


def _name(request: web.Request, kind: Pass) -> str:
    """Cookies ignore the port, so the name includes it: two referees on one machine must not share one."""
    port = request.host.rpartition(":")[2]
    return f"cacho-{kind}-{port if port.isascii() and port.isdecimal() else ''}"


def token(request: web.Request, kind: Pass) -> str:
    return request.cookies.get(_name(request, kind), "") if is_private(request) else ""


def with_token(response: web.Response, request: web.Request, kind: Pass, token: str) -> web.Response:
    secure = not _stays_on_this_machine(request)
    response.set_cookie(_name(request, kind), token, httponly=True, samesite="Strict", secure=secure)
    return response
