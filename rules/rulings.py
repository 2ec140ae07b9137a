"""What the rules say back: a law, a message key and its arguments, never prose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Argument: TypeAlias = "str | int | bool | Message"
SPELLED = "spelled"


@dataclass(frozen=True, slots=True)
class Message:
    """Arguments called `seat` or `other` are seats, until `naming` puts in the names."""

    key: str
    args: Mapping[str, Argument] = field(default_factory=dict)

    def naming(self, players: Sequence[str]) -> "Message":
        def named(name: str, arg: Argument) -> Argument:
            if isinstance(arg, Message):
                return arg.naming(players)
            is_a_seat = name in ("seat", "other") and isinstance(arg, int) and arg < len(players)
            return players[int(arg)] if is_a_seat else arg

        return Message(self.key, {name: named(name, arg) for name, arg in self.args.items()})


def say(key: str, /, **args: Argument) -> Message:
    return Message(key, args)


def dashed(counts: Sequence[int]) -> str:
    """A score as it is said: 2-1."""
    return "-".join(map(str, counts))


def spelled(english: str, spanish: str) -> Message:
    """Words that no catalogue has, such as the notation's, for whichever language they are shown in."""
    return Message(SPELLED, {"en": english, "es": spanish})


@dataclass(frozen=True, slots=True)
class Ruling:
    law: str
    message: Message

    @property
    def cited(self) -> Message:
        return say("with-law", why=self.message, law=self.law)


def rule(law: str, key: str, /, **args: Argument) -> Ruling:
    return Ruling(law, Message(key, args))


class Refused(ValueError):
    """Input that cannot be used, with the cause in words that a player can be shown."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(key, args)
        self.message = Message(key, args)

    @property
    def cited(self) -> Message:
        """The cause, with its law if it has one."""
        return self.message


class Illegal(Refused):
    """A well-formed move that the laws do not allow now."""

    def __init__(self, law: str, key: str, /, **args: Argument) -> None:
        super().__init__(key, **args)
        self.law = law

    @property
    def cited(self) -> Message:
        return Ruling(self.law, self.message).cited
