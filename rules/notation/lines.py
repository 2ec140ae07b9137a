"""One move to one line, and back."""

import re
from collections.abc import Callable, Sequence
from typing import cast, get_args

from rules import dice, moves
from rules.moves import Move
from rules.rulings import Refused
from rules.setup import folded

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|#.*|[^\s"]+|"')
_PLAIN_NAME = re.compile(r"[^\W\d_][\w'.-]*")
_SPANISH = {
    "sortea": "tosses", "tira": "throws", "recoge": "picks-up", "guarda": "keeps", "repite": "rerolls",
    "planta": "stands", "voltea": "turns", "sienta": "sits-down", "despeja": "clears", "falta": "fouls",
    "vale": "allowed", "gana": "awarded", "tiempo": "time", "nula": "void", "fija": "set",
}  # fmt: skip
_TABLE_WORDS = {"volteo": "turns", "despeje": "clears", "sit-down": "sits-down", "toss": "tosses"}
_ONE_DIE: dict[str, Callable[[int, str], Move]] = {
    "tosses": moves.Toss,
    "turns": moves.Volteo,
    "clears": moves.Despeje,
}
_FIVE_DICE: dict[str, Callable[[int, str], Move]] = {"throws": moves.Throw, "allowed": moves.Allow}
_NO_DICE: dict[str, Callable[[int], Move]] = {
    "picks-up": moves.PickUp, "stands": moves.Stand, "sits-down": moves.SitDown, "awarded": moves.Award,
}  # fmt: skip
_NOBODY: dict[str, Callable[[], Move]] = {"decide": moves.Decide, "time": moves.TimeUp, "void": moves.Void}
_VERBS = (*_ONE_DIE, *_FIVE_DICE, "keeps", "rerolls", *_NO_DICE, "fouls")
_WORD_FOR = {
    kind: word for table in (_ONE_DIE, _FIVE_DICE, _NO_DICE, _NOBODY) for word, kind in table.items()
}


def tokens(line: str) -> list[str]:
    """Words, with quoted text as one, up to a comment."""
    found = [token for token in _TOKEN.finditer(line) if not token[0].startswith("#")]
    return [token[0] if token[1] is None else token[1].replace('""', '"') for token in found]


def quoted(name: str) -> str:
    plain = _PLAIN_NAME.fullmatch(name)
    return name if plain else '"{}"'.format(name.replace('"', '""'))


def _verb(word: str) -> str:
    word = folded(word)
    return _SPANISH.get(word) or _TABLE_WORDS.get(word) or (word + "s" if word + "s" in _VERBS else word)


def seat_of(name: str, players: Sequence[str]) -> int | None:
    """By name, or else by number, counting from 1."""
    for labels in ([folded(player) for player in players], [str(n + 1) for n in range(len(players))]):
        for label in (folded(name), folded(name).removesuffix(":")):
            if label in labels:
                return labels.index(label)
    return None


def write(move: Move, players: Sequence[str]) -> str:
    match move:
        case moves.SetRight():
            parts = {
                "score": move.score and "-".join(map(str, move.score)),
                "captain": None if move.captain is None else quoted(players[move.captain]),
                "ball": move.ball,
                "volteos": move.volteos and "-".join(map(str, move.volteos)),
            }
            return " ".join(
                ["set", *(f"{name} {value}" for name, value in parts.items() if value is not None)]
            )
        case moves.Decide() | moves.TimeUp() | moves.Void():
            return _WORD_FOR[type(move)]
        case moves.Reroll():
            rest = f"keeps {move.kept} throws {move.thrown}" if move.kept else f"rerolls {move.thrown}"
        case moves.Foul():
            rest = f"fouls {move.kind} {move.dice}"
        case moves.Toss() | moves.Volteo() | moves.Despeje():
            rest = f"{_WORD_FOR[type(move)]} {move.face}"
        case moves.Throw() | moves.Allow():
            rest = f"{_WORD_FOR[type(move)]} {move.dice}"
        case _:
            rest = _WORD_FOR[type(move)]
    return f"{quoted(players[move.seat])} {rest}"


def read(line: str, players: Sequence[str], kinds: tuple[str, ...]) -> Move | None:
    """None for a blank line or a comment."""
    words = tokens(line)
    if not words:
        return None
    verbs = [_verb(word) for word in words]
    for n in range(len(words) - 1, 0, -1):
        if verbs[n] in _VERBS and (seat := seat_of(" ".join(words[:n]), players)) is not None:
            return _players_move(seat, verbs[n], words[n + 1 :], kinds)
    if verbs[0] == "set":
        return _set_right(words[1:], players)
    if len(words) == 1 and verbs[0] in _NOBODY:
        return _NOBODY[verbs[0]]()
    for n in range(1, len(words)):
        if verbs[n] in _VERBS:
            raise Refused("unknown-player", name=" ".join(words[:n]), valid=", ".join(players))
    raise Refused("unknown-move", text=line.strip()[:60], valid=", ".join((*_VERBS, *_NOBODY, "set")))


def _players_move(seat: int, verb: str, words: list[str], kinds: tuple[str, ...]) -> Move:
    text = " ".join(words)
    if verb in _ONE_DIE:
        return _ONE_DIE[verb](seat, dice.parse(text, kinds, 1))
    if verb in _FIVE_DICE:
        return _FIVE_DICE[verb](seat, dice.parse(text, kinds, dice.HAND))
    if verb in _NO_DICE:
        if words:
            raise Refused("bad-line", form=verb)
        return _NO_DICE[verb](seat)
    if verb == "rerolls":
        return moves.Reroll(seat, "", dice.parse(text, kinds, dice.HAND))
    if verb == "fouls":
        if not words or words[0].lower() not in get_args(moves.FoulKind):
            raise Refused("bad-line", form=f"fouls {'|'.join(get_args(moves.FoulKind))} 11446")
        return moves.Foul(
            seat, cast(moves.FoulKind, words[0].lower()), dice.parse(" ".join(words[1:]), kinds, dice.HAND)
        )
    verbs = [_verb(word) for word in words]
    if "throws" not in verbs:
        raise Refused("bad-line", form="keeps 11 throws 446")
    kept, thrown = " ".join(words[: verbs.index("throws")]), " ".join(words[verbs.index("throws") + 1 :])
    dice.parse(f"{kept} {thrown}", kinds, dice.HAND)
    return moves.Reroll(seat, dice.parse(kept, kinds), dice.parse(thrown, kinds))


def _set_right(words: list[str], players: Sequence[str]) -> Move:
    malformed = Refused("bad-line", form="set score 1-0 captain NAME ball 2 volteos 3-2")
    given = dict(zip(map(folded, words[::2]), words[1::2], strict=False))
    if not words or 2 * len(given) != len(words) or set(given) - {"score", "captain", "ball", "volteos"}:
        raise malformed

    def numbers(name: str, pattern: str = r"\d{1,3}(-\d{1,3})+") -> tuple[int, ...] | None:
        if name in given and not re.fullmatch(pattern, given[name]):
            raise malformed
        return tuple(map(int, given[name].split("-"))) if name in given else None

    captain = seat_of(given["captain"], players) if "captain" in given else None
    if "captain" in given and captain is None:
        raise Refused("unknown-player", name=given["captain"], valid=", ".join(players))
    ball = numbers("ball", r"\d")
    return moves.SetRight(numbers("score"), captain, ball[0] if ball else None, numbers("volteos"))
