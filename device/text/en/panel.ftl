## Screens

cheer-win = WINNER!
this-evening = this evening
table-code = Table code
no-page = The page is not being served

## The menu

menu-main = Menu
menu-cancel = Back to the match
menu-undo = Undo
menu-redo = Redo
menu-set-right = Set things right
menu-pause = Pause
menu-resume = Play on
menu-new-match = New match
menu-fair-dice = Are the dice fair?
menu-phone = Phone: code and link
menu-teach = Teach our dice
menu-language = Español
menu-shut-down = Shut down
setting-of = { $what }: { $seat }
setting-is = { $what }: { $now }
setting-count = { $what } { $now }: { $seat }
menu-give = This hand was won by
menu-give-missed = A missed hand, won by
menu-judge = Judge these dice
judge-hand = { $dice }  { $seat }
menu-judge-yes = Yes, judge them
menu-judge-whose = They are another's
menu-missed-throw = A missed throw
menu-missed-reroll = A missed re-roll
menu-dice = All five: { $dice }
menu-correct = Correct this ruling
menu-overrule = Overrule the foul
menu-correct-die = Correct a die
menu-strike = It never happened
menu-which-die = Which die?
menu-really = The { $face } was really a
menu-game = Game
menu-players = Players
menu-preset = House rules
menu-sets = Sets of dice
menu-dice-kind = Dice
preset-own = Our own
dice-kind = { $kind ->
    [poker] Poker dice
   *[pips] Pip dice
}
sets-name = { $sets ->
    [n1] One, shared
    [n2] One each
   *[nauto] Notice by itself
}

## Parts

part-name = { $part ->
    [oled] OLED
    [gpio] LEDs and buttons
    [disk] Disk
    [web] Page
   *[camera] Camera
}
part-failed = { part-name } not working: { $why }
part-back = { part-name } working again
picture-blank = The camera is dark, or covered
disk-full = The disk is full: play goes on, unsaved
disk-failed = Can't write to the disk: play goes on, unsaved
journal-set-aside = The journal was damaged; it is kept as { $file } and a new one begun
cannot-resume = The last match does not fit today's rules; it is kept, and a new one begun
not-available = That needs the camera or the installed service
shutting-down = Shutting down. Unplug when the screen is dark
shut-down-failed = Not allowed to shut down: { $why }

## Teaching

teach-show = Lay all your dice with { $face } on top ({ $number } of 6)
teach-done = These dice are learned
teach-alike = Faces { $first } and { $second } look the same to me. Nothing was learned
teach-stopped = Teaching stopped. Nothing was learned
