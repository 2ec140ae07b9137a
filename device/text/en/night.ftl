## The night

next-up = Next: { $count ->
    [1] { $last }
   *[other] { $others } and { $last }
}
champions = { $count ->
    [1] { $last } wins
   *[other] { $others } and { $last } share
} the tournament
result-and = { $result }. { $then }
night-goes-on = New night? See the menu
night-begun = A new night, with a new code
round-name = { $to_go ->
    [0] Final
    [1] Semi-finals
    [2] Quarter-finals
   *[other] Round { $number }
}
speech-corrected = Corrected
speech-score = { $seat }, { $score }
pad-throws = { $seat } throws
pad-tosses = Toss: { $seat }
pad-clears = Despeje: { $seat }

## The league as a file or a table

league-file = league{ $tonight ->
    [1] -tonight
   *[other] {""}
}
column-name = name
column-played = played
column-won = won
column-drawn = drawn
column-lost = lost
column-points = points
no-results = no league match has been finished yet

## Refusals

bad-entrants = A tournament takes { $least } to { $most } players
already-playing = { $name } is already playing
queue-full = At most { $most } can wait
not-in-league = That match was not played at this table
cannot-take-up = Only an unfinished match of this table can be taken up
unknown-person = no player is called "{ $name }"; cacho players lists them
were-rivals = { $old } and { $new } have played each other, so they are two people
bad-players-command = write it as: cacho players rename OLD NEW
rename-on-the-page = cacho is refereeing now; rename on its page, under League, or stop it first

## The terminal

tap-on-the-page = Tap each throw on the page.
no-camera-so-tap = No camera was found, so tap each throw on the page. For a phone, add --host 0.0.0.0.
typed-help =
    A move a line. Start with the player's name, or his seat number:
      1 tosses 4 · 1 throws 33325 · 1 keeps 333 throws 16 · 1 rerolls 12345 · 1 stands
      1 turns 3 · 1 sits-down · 1 clears 5 · 1 scores full · decide
      Dani joins after 1 · 2 skips · 2 leaves
      1 awarded · set score 1-0 ball 3 captain 1
    Also undo, redo, pause, resume and help. Ctrl-D ends.

## The menu

menu-people = People and queue
menu-joins = Someone joins
menu-skips = Someone skips
menu-leaves = Someone leaves
menu-sits-after = Sits after
menu-wait = Add to the queue
menu-stop-waiting = Out of the queue
menu-take-up = Take up a match
menu-new-night = New night
menu-new-night-asks = Code will change
menu-other-players = Other players
menu-how-many = How many?
menu-seat = Seat { $number }
menu-in-play = A match is in play
menu-set-aside = Leave it for later

## The page

ui-other-language = Español
ui-erase = Erase
ui-turn-it = Volteo: turn it over
ui-tap-held = Tap the dice to be changed
ui-tap-new = Thrown again, they show:
ui-name = Name
ui-add = Add
ui-leave-it = Cancel
ui-clear = Clear all
ui-move-up = Move up
ui-first = To the front
ui-take-out = Take out
ui-they-wait = Waiting. The winner stays on
ui-queue = Queue
ui-queue-help = The winner stays on. After full time, the next throw starts the next match.
ui-come-and-go = Join or leave
ui-joins = Who joins?
ui-sits-after = Sits after
ui-at-the-table = At the table
ui-skips = Skips
ui-leaves = Leaves
ui-format = Format
ui-start-tournament = Start the tournament
ui-start-another = Start another
ui-replace-match = A match is in play
ui-replace-match-help = It will be kept, and can be taken up again under League.
ui-replace-tournament = A tournament is in play
ui-replace-tournament-help = The tournament will end. Its matches still count in the league.
ui-call-off = End the tournament
ui-champion = Champion
ui-take-up = Take it up again
ui-counts = Counts as
ui-tonight = Tonight
ui-all-time = All time
ui-all-games = All
ui-lost = L
ui-head-to-head = Head to head
ui-rename-or-merge = Rename or merge
ui-rename = Rename
ui-same-person = Or tap who this really is:
ui-merge = Merge
ui-merge-help = The two become one player, with all their matches. This cannot be undone.
ui-new-night = New night
ui-new-night-help = Tonight's standings, the queue and any tournament start afresh. The table gets a new code.
ui-night-goes-on = The same night goes on.
ui-tv = TV view
ui-watch = Watch on your phone
ui-speak = Turn on the voice
value-league = League
value-friendly = Friendly
value-removed = Removed
value-round-robin = Round robin
value-knock-out = Knock-out
