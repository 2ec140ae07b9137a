## The night

next-up = Next: { $count ->
    [1] { $last }
   *[other] { $others } and { $last }
}
champions = { $count ->
    [1] { $last } wins
   *[other] { $others } and { $last } share
} { $title }
result-and = { $result }. { $then }
night-goes-on = New night? See the menu
night-begun = A new night, with a new code
round-name = { $to_go ->
    [0] Final
    [1] Semi-finals
    [2] Quarter-finals
   *[other] Round { $number }
}
group-name = Group { $letter }
tie-named = { $title }, { $round }: { $first } - { $second }
placed-by = { $by ->
    [head-to-head] head to head
    [difference] by difference
    [scored] by most scored
   *[seed] level on all
}
act-added = { $name } enters late
act-withdrew = { $name } withdraws
act-entered = Result entered: { $first } { $score } { $second }
act-walkover = { $first } - { $second }: walkover to { $name }
act-neither = { $first } - { $second }: neither turned up
called-off = The championship is called off
now-called = { $old } is now called { $new }
imported = { $count ->
    [1] 1 match
   *[other] { $count } matches
} added to the league{ $known ->
    [0] {""}
   *[other] ; it had { $known } already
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

bad-entrants = That format takes { $least } to { $most } entrants
tie-not-open = That tie is settled, or its players are not known yet
no-draws = A knock-out tie needs a winner
no-place-left = Everyone in the bracket has played, so there is no place for another
unsettles = { $count ->
    [1] This tie would lose its result
   *[other] These { $count } ties would lose their results
}: { $ties }
option-go-on = Do it anyway
not-at-the-table = The league is not changed from a film or the demo
which-person = Several are called { $name }; choose from { $valid }
both-here = { $old } and { $new } are both here now, so they are two people
name-taken = Someone else is now called { $name }. Give that one a nickname first
pair-by-names = A pair goes by the names of its two players
bad-month = write the month as 2026-03, not "{ $text }"
import-bad-date = write the date as 2026-03-14 or 14/3/2026, not "{ $text }"
import-no-moves = the record has no moves
import-on-the-page = cacho is refereeing now; import on its page, under League, or stop it first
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
menu-stop-waiting = Someone goes home
menu-play-tie = Play a tie
menu-rest = No more ties today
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
ui-come-and-go = Join or leave
ui-joins = Who joins?
ui-sits-after = Sits after
ui-at-the-table = At the table
ui-skips = Skips
ui-leaves = Leaves
ui-format = Format
ui-start-another = Start another
ui-replace-match = A match is in play
ui-replace-match-help = It will be kept, and can be taken up again under League.
ui-queue-help = The winner stays on. After full time, the next throw starts the next match.
ui-goes-home = Goes home
ui-stays = Stays after all
ui-namesake = Someone else of that name
ui-nickname = Nickname
ui-nickname-help = A nickname tells two of one name apart.
ui-merge-help = The two become one player, with all their matches. It can be undone here.
ui-unmerge = Is someone else
ui-new-night-help = Tonight's standings and the queue start afresh, and the table gets a new code. Championships go on.
ui-championship-name = Its name
ui-start-championship = Start the championship
ui-draw = The draw
ui-in-pairs = In pairs
ui-in-pairs-help = Each two names in the list are a pair.
ui-championships = Championships
ui-roll = Roll of champions
ui-called-off = called off
ui-call-off = Call it off
ui-call-off-help = Its matches still count in the league, and this can be undone.
ui-rest = No more ties today
ui-play-tie = Play it now
ui-walkover-to = Walkover to
ui-neither = Neither turned up
ui-result = A result from another table
ui-correct-result = Correct the result
ui-by-walkover = w/o
ui-entrants = Entrants
ui-withdraw = Withdraw
ui-withdrawn = withdrew
ui-add-late = Add a late entrant
ui-partner = And the partner
ui-acts = What the organiser has done
ui-difference = GD
ui-save-picture = Save to send
ui-save-table = Save the table
ui-save-bracket = Save the ties
ui-later = Later
ui-month = Month
ui-import = Import matches
ui-import-help = Records in the notation, or another table's backup.
ui-counts-tie = Only as a league match does it count for:
ui-laws = The laws at this table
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
ui-new-night = New night
ui-night-goes-on = The same night goes on.
ui-tv = TV view
ui-watch = Watch on your phone
ui-speak = Turn on the voice
value-league = League
value-friendly = Friendly
value-removed = Removed
value-round-robin = Round robin
value-twice-round = Round robin, twice round
value-groups = Groups, then a knock-out
value-by-lot = By lot
value-seeded = Seeded, as listed
value-true = yes
value-false = no
value-knock-out = Knock-out
