## The journal

match-damaged = Match { $id } is damaged, or from a newer release, and is left out. The others are whole
last-match-unreadable = The last match cannot be read now; it is kept, and a new one begun
ui-damaged = These matches are damaged, and are left out:

## The review

cheered = { $cheer } · { $why }
reopened = The hand was decided here, and then reopened
hand-changed = That hand has changed since you opened it. Look again first
not-corrected = Play went on, so the correction was not made. Make it again
past-corrected = In an earlier match: { $what }
ui-guessed = the referee's guess
ui-strike-asks = Strike it out?
ui-no-pictures = Without the pictures?
ui-no-pictures-help = The photographs and replays need the table's code.
ui-save-words = Save only the words
ui-missed-last = A last move was missed
ui-score-is-right = The score is right
ui-set-right = Set things right
ui-set-right-help = Touch what is wrong. All but the volteos void the hand in play.
ui-give = This hand was won by
ui-give-missed = A hand that was missed was won by
ui-done = Done
ui-judge-these = Judge these dice
ui-judge-help = This is what I read. Tap a die to fix it.
ui-judge-blank = Tap each empty place, and say what that die shows.
ui-judge-yes = Yes, judge them
ui-judge-swap = They are the other way round
ui-look-again = Look again
ui-missing-die = A die that does not show
ui-earlier = Earlier
ui-undo-correction = Undo the last correction
ui-missed-here = A move was missed before this one
ui-as-read = Counted otherwise than read:
ui-save-evidence = Save to send
ui-replay = Replay
ui-replay-pause = Stop the replay
ui-replay-slow = Slow motion
ui-replay-back = A frame back
ui-replay-on = A frame on
ui-correct-anyway = Correct it anyway?

## Limits

line-too-long = a line may have { $most } characters, and this one has more
file-too-big = the file is over the limit of { $most } MB
settings-too-much = a number is far too large, or brackets are nested far too deep
output-full = the output cannot be written: the disk is full
