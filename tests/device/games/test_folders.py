"""What must hold of every game's folder. A new game is put through all of it."""

import re
from dataclasses import fields

import pytest

from device.folders import every_folder, module_of
from device.journal.match import Equipment, Match, Played
from device.match.menu import corrections
from device.match.quoting import named
from device.match.snapshot import Snapshot
from device.panel import screens
from device.text import LANGUAGES, Words
from device.web import views
from rules.moves import SetRight
from rules.setup import GAMES, Setup
from tests.helpers import NAMES, ROOT
from tests.rules.test_properties import steps

EVERY_GAME = pytest.mark.parametrize("folder", every_folder(), ids=GAMES)


def test_the_two_lists_agree():
    assert [folder.name for folder in every_folder()] == list(GAMES)


def test_at_most_three_source_files_outside_the_games_folders_name_a_game():
    sources = [
        path.relative_to(ROOT)
        for package in ("device", "rules", "vision")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".js", ".ts", ".css", ".html", ".ftl", ".toml")
    ]
    the_cup = "el cubilete"  # the game is named after it, and takes a capital
    naming = [
        str(path)
        for path in sources
        if not set(path.parts) & set(GAMES)
        for text in [(ROOT / path).read_text("utf-8").replace(the_cup, "")]
        if re.search("|".join(GAMES), text.lower().replace("ú", "u"))
    ]
    assert "rules/setup.py" in naming
    assert len(naming) <= 3, naming


@EVERY_GAME
def test_it_has_its_files_and_a_rule_book(folder):
    home = folder.shares or folder.name
    for name in ("gestures", "players", "screen", "board", "last_word"):
        assert module_of(folder.name, name).__name__ == f"device.games.{home}.{name}"
    files = [folder.path / "static" / name for name in ("board.js", "board.css")]
    files += [ROOT / "seeds" / folder.name / f"laws.{language}.md" for language in LANGUAGES]
    assert [file for file in files if not file.exists()] == []


@EVERY_GAME
@pytest.mark.parametrize("language", LANGUAGES)
def test_it_has_the_words_that_shared_code_asks_for(folder, language):
    game, words = GAMES[folder.name], Words(language)
    keys = [f"game-{game.name}", f"cheer-{game.name}", *folder.cheered, *folder.decisive]
    keys += [f"preset-{name}" for name in game.presets]
    assert [key for key in keys if words(key) == key] == []
    on_the_page = [f"rule-{rule.name}" for rule in fields(next(iter(game.presets.values())))]
    on_the_page += re.findall(
        r'"(ui-[\w-]+)"', "".join((path / "static/board.js").read_text("utf-8") for path in folder.paths)
    )
    assert set(on_the_page) <= set(views.wording(words)["words"])


@EVERY_GAME
def test_a_random_match_can_be_shown_and_corrected_at_every_move(folder):
    setup = Setup.agree(folder.name, NAMES[: min(4, GAMES[folder.name].seat_counts[-1])])
    match, words = Match.new(setup, Equipment.usual(setup.game), league=False), Words("en")
    for _, move, _, rulings in steps(setup, seed=1, count=80):
        match = match.rewritten((*match.played, Played(move, 0)), "play")
        snapshot = Snapshot(match, words)
        assert screens.draw(snapshot).getbbox()
        assert len(screens.row_of_lights(snapshot)) == 5
        assert views.state(snapshot)["board"]
        assert all(words(f"law-{ruling.law}") != f"law-{ruling.law}" for ruling in rulings)
        labels = [item.label for item in corrections.set_right(match).items]
        assert all(words(label) != label.key for label in labels)
    assert len(match.played) > 10
    assert "score 2-1" in words(named(SetRight((2, 1)), folder.name))
