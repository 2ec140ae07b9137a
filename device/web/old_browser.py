"""What a browser that is too old for the scripts is shown instead: why, and the score in plain HTML."""

from html import escape

from aiohttp import web

from device.match.snapshot import Snapshot

_REFRESH_S = 3
_OLDEST = "Chrome 87, Safari 15, Firefox 98"  # as in package.json


def page(snapshot: Snapshot) -> web.Response:
    scores = zip(snapshot.match.players, snapshot.match.game.score, strict=True)
    rows = "".join(f"<tr><th>{escape(name)}<td>{score}" for name, score in scores)
    html = f"""<!doctype html><html lang="{snapshot.words.language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>cacho</title>
<meta http-equiv="refresh" content="{_REFRESH_S}"><link rel="stylesheet" href="/static/old-browser.css">
<p>{escape(snapshot.words("old-browser", oldest=_OLDEST))}</p><table>{rows}</table>
<h1>{escape(snapshot.say(snapshot.awaited))}</h1>"""
    return web.Response(text=html, content_type="text/html")
