"""Prints the events of a match: as JSON Lines, or as the words that a referee would say."""

from collections.abc import Callable

from device.cli.console import Console
from device.match.announcer import Line
from device.text import Words


def score_line(summary: Line) -> str:
    """A name that ends in a number, such as "Player 1", would run into its score without a colon."""
    between = ": " if any(name[-1].isdigit() for name in summary["players"]) else " "
    scores = zip(summary["players"], summary["score"], strict=True)
    return ", ".join(f"{name}{between}{score}" for name, score in scores)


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
    """Makes a function that prints each event. A terminal that shows the panel passes its own `log`."""

    def tell(line: Line) -> None:
        if line["event"] == "language":
            console.words = Words(line["language"])
        if log and line["event"] != "end":
            for text in spoken(line, console):
                log(text)
        else:
            console.out(line, None if console.args.json else "\n".join(spoken(line, console)))

    return tell
