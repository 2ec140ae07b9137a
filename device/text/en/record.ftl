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
