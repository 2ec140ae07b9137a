## cacho --help

help-cacho = A dice referee for a bar table. With no command, it starts the table and opens its page.
help-usage = usage:{" "}
help-commands = commands
help-options = options
help-arguments = positional arguments
help-help = show this help message and exit
help-version = show the version and exit

## Commands

command-demo = a whole match with no hardware
command-play = referee a match
command-read = read the dice in photos, folders and films
command-judge = who wins and why; - reads a contest a line
command-odds = the first hand's exact chance, and what to keep; or a match's
command-advise = the best play on a score sheet, and the points to expect
command-history = list the stored matches
command-export = print a stored match
command-replay = referee a match record again
command-league = the standings
command-import = add matches from elsewhere to the league
command-players = list the known players, or rename one
command-backup = save all of the data and the settings as one zip
command-restore = put a backup in place, and set the present data aside
command-report = save all that shows why a match went as it did, as one zip
command-doctor = check each part, and say how to mend it
command-teach = learn this table's own dice
command-record = save still tables and their readings as a fixture

## Options

option-config = the settings file
option-lang = the language
option-json = print JSON Lines
option-verbose = log what it sees and does, and why
option-source = where the play comes from: camera, phone, keyboard, none, a webcam's number, a stream's address, a film or a folder. With none, throws are tapped on the page
option-game = the game
option-players = in a game with two sides, the left one first
option-dice = the kind of dice
option-sets = sets of dice, in a game with two sides
option-preset = { $presets }
option-rule = a house rule; may be repeated
option-host = address to serve the page on (default: this machine only)
option-port = port for the page; 0 takes a free one
option-seed = another number, another match
option-annotate = save pictures of what was read
option-throws = re-rolls still to come (default: all)
option-filled = the boxes already filled, with commas between
option-csv = for a spreadsheet
option-spanish = with the notation and headings in Spanish
option-tonight = only tonight's matches
option-month = only that month, such as 2026-03
option-forget = go back to the dice that cacho came knowing
option-tables = how many to save
option-paths = photos, folders or films
option-hands = such as 33325 or kkaq10
option-pair = two, such as 33325 11446
option-match = a match in notation, in place of the hands
option-hand = such as 33325
option-id = default: the newest
option-file = a match in notation
option-files = records in the notation, or another table's backup
option-to = the zip to write
option-zip = the backup
option-folder = where to save them
option-change = rename OLD NEW. Renaming to a known name merges the two
placeholder = { $name ->
    [COMMAND] COMMAND
    [FILE] FILE
    [FOLDER] FOLDER
    [PATH] PATH
    [HAND] HAND
    [SOURCE] SOURCE
    [HOST] HOST
    [BOXES] BOXES
    [RULE] NAME=VALUE
    [MONTH] MONTH
    [WORD] WORD
   *[other] { $name }
}

## Mistakes in the command line

usage-argument = argument { $name }: { $why }
usage-required = the following arguments are required: { $names }
usage-unknown = unrecognized arguments: { $text }
usage-choice = invalid choice: { $text } (choose from { $valid })
usage-value = expected one argument
usage-no-value = ignored explicit argument { $text }
usage-number = { $text } is not a number from { $least } to { $most }
