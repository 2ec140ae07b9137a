"""One move to one line, and back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import cast, get_args

from rules import dice, moves
from rules.moves import Move
from rules.names import LONGEST_NAME, folded, name_key, tidy_names
from rules.notation.words import english, foul_kind, quoting, written
from rules.rulings import Refused

LONGEST_LINE = 4096  # characters, before any comment
_TOKEN = re.compile(r'"((?:[^"]|"")*)"|#(?s:.*)|[^\s"]+|"')
_PLAIN_NAME = re.compile(r"[^\W\d_][\w'.-]*")
_ONE_DIE: dict[str, Callable[[int, str], Move]] = {
    "tosses": moves.Toss,
    "turns": moves.Volteo,
    "clears": moves.Despeje,
}
_FIVE_DICE: dict[str, Callable[[int, str], Move]] = {"throws": moves.Throw, "allowed": moves.Allow}
_NO_DICE: dict[str, Callable[[int], Move]] = {
    "picks-up": moves.PickUp, "stands": moves.Stand, "sits-down": moves.SitDown, "awarded": moves.Award,
    "leaves": moves.Leave,
}  # fmt: skip
_A_BOX: dict[str, Callable[[int, str], Move]] = {"picks": moves.Pick, "scores": moves.Score}
_NOBODY: dict[str, Callable[[], Move]] = {
    "decide": moves.Decide, "time": moves.TimeUp, "void": moves.Void,
    "gap": moves.Gap, "agreed": moves.Agreed,
}  # fmt: skip
_VERBS = (*_ONE_DIE, *_FIVE_DICE, "keeps", "rerolls", *_NO_DICE, *_A_BOX, "skips", "fouls")
_WORD_FOR = {
    kind: word for table in (_ONE_DIE, _FIVE_DICE, _NO_DICE, _A_BOX, _NOBODY) for word, kind in table.items()
}


def tokens(line: str) -> list[str]:
    """Words, with quoted text as one, up to a comment."""
    found = list(_TOKEN.finditer(line[: LONGEST_LINE + 1].rstrip("\r\n")))
    if found and found[-1][0].startswith("#"):
        found.pop()
    elif len(line.rstrip()) > LONGEST_LINE:
        raise Refused("line-too-long", most=str(LONGEST_LINE))
    return [token[0] if token[1] is None else token[1].replace('""', '"') for token in found]


def quoted(name: str) -> str:
    plain = _PLAIN_NAME.fullmatch(name)
    return name if plain else '"{}"'.format(name.replace('"', '""'))


@lru_cache(maxsize=8)
def _labels(players: tuple[str, ...]) -> tuple[list[str], ...]:
    numbers = [str(n + 1) for n in range(len(players))]
    return [name_key(player) for player in players], [folded(player) for player in players], numbers


def seat_of(name: str, players: Sequence[str]) -> int | None:
    """By name, or else by number, counting from 1."""
    if name in players:  # a stored match may have two that differ only in invisible marks
        return players.index(name)
    for labels, typed in zip(
        _labels(tuple(players)), (name_key(name), folded(name), folded(name)), strict=True
    ):
        for label in (typed, typed.removesuffix(":")):
            if label in labels:
                return labels.index(label)
    return None


def _known_seat(name: str, players: Sequence[str]) -> int:
    seat = seat_of(name, players)
    if seat is None:
        raise Refused("unknown-player", name=name, valid=", ".join(players))
    return seat


# Writing


def write(move: Move, players: Sequence[str], spanish: bool = False) -> str:
    word = partial(written, spanish=spanish)
    match move:
        case moves.Guessable(guessed=True):
            return f"{word('guess')} {write(replace(move, guessed=False), players, spanish)}"
        case moves.SetRight():
            parts = {
                "score": move.score and "-".join(map(str, move.score)),
                "captain": None if move.captain is None else quoted(players[move.captain]),
                "ball": move.ball,
                "volteos": move.volteos and "-".join(map(str, move.volteos)),
            }
            given = (f"{word(name)} {value}" for name, value in parts.items() if value is not None)
            return " ".join([word("set"), *given])
        case moves.Decide() | moves.TimeUp() | moves.Void() | moves.Gap() | moves.Agreed():
            return word(_WORD_FOR[type(move)])
        case moves.Join():
            place = "" if move.after is None else f" {word('after')} {quoted(players[move.after])}"
            return f"{quoted(move.name)} {word('joins')}{place}"
        case moves.Reroll() if move.kept:
            rest = f"{word('keeps')} {move.kept} {word('throws')} {move.thrown}"
        case moves.Reroll():
            rest = f"{word('rerolls')} {move.thrown}"
        case moves.Foul():
            rest = f"{word('fouls')} {word(move.kind)} {move.dice}"
        case moves.Award(instead=True):
            rest = f"{word('awarded')} {word('instead')}"
        case moves.Skip():
            rest = f"{word('skips')} {move.box or ''}".rstrip()
        case moves.Pick() | moves.Score():
            rest = f"{word(_WORD_FOR[type(move)])} {move.box}"
        case moves.Toss() | moves.Volteo() | moves.Despeje():
            rest = f"{word(_WORD_FOR[type(move)])} {move.face}"
        case moves.Throw() | moves.Allow():
            rest = f"{word(_WORD_FOR[type(move)])} {move.dice}"
        case _:
            rest = word(_WORD_FOR[type(move)])
    return f"{quoted(players[move.seat])} {rest}"


# Reading


def read(line: str, players: Sequence[str], kinds: tuple[str, ...]) -> Move | None:
    """None for a blank line or a comment. A newcomer's name must differ from those of the `players`."""
    move = parse(line, players, kinds)
    if isinstance(move, moves.Join):
        return moves.Join(tidy_names([move.name], beside=players)[0], move.after)
    return move


def parse(line: str, players: Sequence[str], kinds: tuple[str, ...]) -> Move | None:
    """As `read`, for a line that was checked when it was stored."""
    words = tokens(line)
    return _move(words, line, players, kinds) if words else None


def _move(words: list[str], line: str, players: Sequence[str], kinds: tuple[str, ...]) -> Move:
    verbs = [english(word) for word in words[: LONGEST_NAME + 1]]  # the verb follows the name
    for n in range(len(verbs) - 1, 0, -1):
        for name in (" ".join(words[:n]), _subject(words[:n])) if verbs[n] in _VERBS else ():
            if (seat := seat_of(name, players)) is not None:
                return _players_move(seat, verbs[n], words[n + 1 :], kinds)
    if verbs[0] == "set" and verbs[1:2] != ["joins"]:
        return _set_right(words[1:], players)
    if len(words) == 1 and verbs[0] in _NOBODY:
        return _NOBODY[verbs[0]]()
    if "joins" in verbs[1:]:
        n = verbs.index("joins", 1)
        return _join(_subject(words[:n]), words[n + 1 :], players)
    if verbs[0] == "guess" and verbs[1:] and "guess" not in verbs[2:]:
        if not isinstance(guessed := _move(words[1:], line, players, kinds), moves.Guessable):
            raise Refused("bad-line", form=quoting("guess", "NAME", "awarded"))
        return replace(guessed, guessed=True)
    for n in range(1, len(verbs)):
        if verbs[n] in _VERBS:
            raise Refused("unknown-player", name=_subject(words[:n]), valid=", ".join(players))
    valid = quoting(*_VERBS, "joins", *_NOBODY, "set", between=", ")
    raise Refused("unknown-move", text=line.strip()[:60], valid=valid)


def _subject(words: list[str]) -> str:
    """The name before a verb, without the "se" of "Ana se planta"."""
    return " ".join(words[:-1] if words[1:] and folded(words[-1]) == "se" else words)


def _join(name: str, place: list[str], players: Sequence[str]) -> Move:
    if not place:
        return moves.Join(name)
    if english(place[0]) != "after" or not place[1:]:
        raise Refused("bad-line", form=quoting("Dani", "joins", "after", "NAME"))
    other = " ".join(place[1:])
    if folded(place[1]) == "de" and place[2:] and seat_of(other, players) is None:  # "después de Ana"
        other = " ".join(place[2:])
    return moves.Join(name, _known_seat(other, players))


def _players_move(seat: int, verb: str, words: list[str], kinds: tuple[str, ...]) -> Move:
    text = " ".join(words)
    if verb in _ONE_DIE:
        return _ONE_DIE[verb](seat, dice.parse(text, kinds, 1))
    if verb in _FIVE_DICE:
        return _FIVE_DICE[verb](seat, dice.parse(text, kinds, dice.HAND))
    if verb == "awarded" and english(text) == "instead":
        return moves.Award(seat, instead=True)
    if verb in _NO_DICE:
        if words:
            raise Refused("bad-line", form=quoting(verb))
        return _NO_DICE[verb](seat)
    if verb == "skips":
        return moves.Skip(seat, _box(verb, words) if words else None)
    if verb in _A_BOX:
        return _A_BOX[verb](seat, _box(verb, words))
    if verb == "rerolls":
        return moves.Reroll(seat, "", dice.parse(text, kinds, dice.HAND))
    if verb == "fouls":
        return _foul(seat, words, kinds)
    verbs = [english(word) for word in words]
    if "throws" not in verbs:
        raise Refused("bad-line", form=quoting("keeps", "11", "throws", "446"))
    kept, thrown = " ".join(words[: verbs.index("throws")]), " ".join(words[verbs.index("throws") + 1 :])
    dice.parse(f"{kept} {thrown}", kinds, dice.HAND)
    return moves.Reroll(seat, dice.parse(kept, kinds), dice.parse(thrown, kinds))


def _box(verb: str, words: list[str]) -> str:
    """Checks only the form of a box's name. The game checks that it has such a box."""
    name = folded(" ".join(words))
    if not name.isalnum():
        raise Refused("bad-line", form=quoting(verb, "full"))
    return name


def _foul(seat: int, words: list[str], kinds: tuple[str, ...]) -> Move:
    kind = foul_kind(words[0]) if words else None
    if kind is None:
        first, *others = get_args(moves.FoulKind)
        choice = [first, *(part for other in others for part in ("|", other))]
        raise Refused("bad-line", form=quoting("fouls", " ", *choice, " 11446", between=""))
    return moves.Foul(seat, cast(moves.FoulKind, kind), dice.parse(" ".join(words[1:]), kinds, dice.HAND))


def _set_right(words: list[str], players: Sequence[str]) -> Move:
    form = quoting("set", "score", "1-0", "captain", "NAME", "ball", "2", "volteos", "3-2")
    malformed = Refused("bad-line", form=form)
    given = dict(zip(map(english, words[::2]), words[1::2], strict=False))
    if not words or 2 * len(given) != len(words) or set(given) - {"score", "captain", "ball", "volteos"}:
        raise malformed

    def numbers(name: str, pattern: str = r"\d{1,3}(-\d{1,3})+") -> tuple[int, ...] | None:
        if name in given and not re.fullmatch(pattern, given[name]):
            raise malformed
        return tuple(map(int, given[name].split("-"))) if name in given else None

    captain = _known_seat(given["captain"], players) if "captain" in given else None
    ball = numbers("ball", r"\d")
    return moves.SetRight(numbers("score"), captain, ball[0] if ball else None, numbers("volteos"))
