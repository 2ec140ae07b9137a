"""The notation's words. Both languages are read. English is written, unless Spanish is asked for."""

from rules.names import folded
from rules.rulings import Message, spelled

# Each English word, then its Spanish forms. The first of those is the one that is written.
_SPANISH = {
    "tosses": ("sortea",),
    "throws": ("tira",),
    "picks-up": ("recoge",),
    "keeps": ("guarda",),
    "rerolls": ("repite",),
    "stands": ("se planta",),
    "turns": ("voltea",),
    "sits-down": ("se sienta",),
    "clears": ("despeja",),
    "fouls": ("falta",),
    "allowed": ("vale",),
    "awarded": ("gana",),
    "joins": ("entra", "llega", "se une", "se suma"),
    "after": ("tras", "después", "detrás"),
    "leaves": ("se va", "se retira", "sale", "abandona"),
    "skips": ("pasa", "salta"),
    "picks": ("elige",),
    "scores": ("anota", "apunta"),
    "decide": ("decide",),
    "time": ("tiempo",),
    "void": ("nula",),
    "gap": ("hueco",),
    "agreed": ("conforme",),
    "guess": ("supuesto",),
    "instead": ("esta",),
    "set": ("fija",),
    "score": ("marcador",),
    "captain": ("capitán",),
    "ball": ("pelota", "balón"),
    "volteos": ("volteos",),
    "NAME": ("NOMBRE",),
}
_FOUL_KINDS = {"reroll": "repetición", "volteo": "volteo", "turned": "cambio", "kept": "guardados"}
_HEADERS = {
    "game": "juego",
    "players": "jugadores",
    "preset": "preajuste",
    "rules": "reglas",
    "leader": "sale",
    "date": "fecha",
}
_WRITTEN = {word: forms[0] for word, forms in _SPANISH.items()} | _FOUL_KINDS | _HEADERS
_READ = {folded(form).removeprefix("se "): word for word, forms in _SPANISH.items() for form in forms}
_READ |= {"volteo": "turns", "despeje": "clears", "sit-down": "sits-down", "toss": "tosses"}


def english(typed: str) -> str:
    """A word of a move, in any form that is accepted, as it is written in English."""
    word = folded(typed)
    return _READ.get(word) or (word + "s" if word not in _SPANISH and word + "s" in _SPANISH else word)


def _among(typed: str, words: dict[str, str]) -> str | None:
    return next((word for word, spanish in words.items() if folded(typed) in (word, folded(spanish))), None)


def header(typed: str) -> str | None:
    return _among(typed, _HEADERS)


def foul_kind(typed: str) -> str | None:
    return _among(typed, _FOUL_KINDS)


def written(word: str, spanish: bool) -> str:
    return _WRITTEN[word] if spanish else word


def quoting(*parts: str, between: str = " ") -> Message:
    """Notation to be shown in a message, in the reader's language. Parts that are not its words stay."""
    return spelled(between.join(parts), between.join(_WRITTEN.get(part, part) for part in parts))
