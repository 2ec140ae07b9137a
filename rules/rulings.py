"""What the rules say back: a law, a message key and its arguments, never prose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Argument: TypeAlias = "str | int | Message"


@dataclass(frozen=True, slots=True)
class Message:
    """Arguments called `seat` or `other` are seats, until `naming` puts in the names."""

    key: str
    args: Mapping[str, Argument] = field(default_factory=dict)

    def naming(self, players: Sequence[str]) -> "Message":
        seats = {name: seat for name in ("seat", "other") if isinstance(seat := self.args.get(name), int)}
        return Message(
            self.key,
            {**self.args, **{name: players[seat] for name, seat in seats.items() if seat < len(players)}},
        )


def say(key: str, /, **args: Argument) -> Message:
    return Message(key, args)


@dataclass(frozen=True, slots=True)
class Ruling:
    law: str
    message: Message


def rule(law: str, key: str, /, **args: Argument) -> Ruling:
    return Ruling(law, Message(key, args))


class Refused(ValueError):
    """Input that cannot be used, with the cause in words that a player can be shown."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(key, args)
        self.message = Message(key, args)


class Illegal(Refused):
    """A well-formed move that the laws do not allow now."""

    def __init__(self, law: str, key: str, /, **args: Argument) -> None:
        super().__init__(key, **args)
        self.law = law
