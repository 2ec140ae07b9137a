"""Prints the events of a match: as JSON Lines, or as the words that a referee would say."""

from collections.abc import Callable

from device.cli.console import Console
from device.match.announcer import Line


def score_line(summary: Line) -> str:
    return ", ".join(
        f"{name} {score}" for name, score in zip(summary["players"], summary["score"], strict=True)
    )


def spoken(line: Line, console: Console) -> list[str]:
    words = console.words
    match line["event"]:
        case "start" | "resumed":
            game = words(f"game-{line['game']}")
            return [words(f"match-{line['event']}", game=game, players=", ".join(line["players"]))]
        case "move":
            return [f"{ruling['law']:>4}  {ruling['text']}" for ruling in line["rulings"]]
        case "question":
            return [f"   ?  {line['text']} [{' | '.join(line['options'])}]"]
        case "end":
            return [score_line(line)]
    return [f"   !  {line['text']}"] if "text" in line else []


def narrator(console: Console, log: Callable[[str], None] | None = None) -> Callable[[Line], None]:
    """With a `log`, the words go there, for a terminal that is showing the panel."""

    def tell(line: Line) -> None:
        if log and line["event"] != "end":
            for text in spoken(line, console):
                log(text)
        else:
            console.out(line, None if console.args.json else "\n".join(spoken(line, console)))

    return tell
