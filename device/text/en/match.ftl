## Every game

as-is = { $text }
seat-name = { $seat }
player-number = Player { $number }
with-law = { $why } ({ $law })
tossed = { $seat } tosses { $face }
toss-tied = A tie: toss again
leads = { $seat } leads
throws = { $seat } throws { $dice }
rerolls = { $seat } re-rolls { $count }: { $dice }
stands = { $seat } stands
joins = { $name } joins
joins-next-round = { $name } joins, from the next round
leaves = { $seat } leaves
skips = { $seat } skips
unopposed = the only hand that stands
nobody-scores = No hand stands: nobody scores
hand-won = { $seat }: { $why }
foul = Foul by { $seat }: { $kind ->
    [reroll] no re-roll left
    [volteo] no volteo left
    [kept] kept dice he never threw
    [throw] no throw left
   *[turned] a die was changed
}
allowed = { $seat }'s { $dice } stands
awarded = awarded by the table
guessed = my guess, since I missed a throw
void = I missed some play: that hand is void
voided = The hand is void
unseen = I did not see this, and can only guess
gap = I could not see the table: play may be missing here
agreed = The table says that the score is right
set-right = Set right by the table
match-won = { $seat } wins the match
draw = Full time: a draw
await-toss = { $seat }: toss one die
await-throw = { $seat } to throw
await-more = { $seat }: { $left } { $left ->
    [1] throw
   *[other] throws
} left
paused = Paused
is-paused = Paused: play on first
aiming = Aiming the camera: throws don't count
nudge = { $count ->
    [1] Can't read a die
   *[other] Can't read { $count } dice
} on the { $side }: nudge { $count ->
    [1] it
   *[other] them
}
teach-needed = I don't know these dice: Menu, Teach our dice
await-dice = I see { $count } new { $count ->
    [1] die
   *[other] dice
}. Is that all?
hint = { $percent }%: { $kept ->
    [0] { $seat } throws all
    [5] { $seat } stands
   *[other] { $seat } keeps { $keep }
}

## Moves that the laws refuse

toss-over = The toss is over
not-held = { $seat } holds { $held }, which lacks { $dice }
reroll-of-none = A re-roll takes at least one die
match-over = The match is over
out-of-turn = It is { $other }'s turn, not { $seat }'s
not-in-turn = { $seat } is not the one throwing
no-throw-left = { $seat } has no throw left
has-left = { $seat } has left, and can play in the next game
table-full = The table is full
nothing-to-skip = { $seat } has no turn left in this round
not-in-this-game = This game has no such move

## Questions and corrections

which-happened = I lost sight of the play. What happened?
answer = { $what }: { $outcome }
outcome = { $score }, { $where }
turn-of = { $seat }'s turn
option-another = Another answer
is-it-right = I may have missed play. Is it { $outcome }?
option-right = Yes
option-wrong = No: set it right
option-won = { $seat } won
option-undecided = It doesn't count
option-cancel = Leave it
option-drop = { $count ->
    [1] Drop it
   *[other] Drop them
}
drop-misfits = { $count ->
    [1] A later move no longer fits
   *[other] { $count } later moves no longer fit
}: { $moves }
and-dropped = { $note }; later moves dropped: { $count }
and-void = { $note }; the hand in play is void
revised = Revised by what followed
revised-to = Revised: { $what }
undo = Undone: { $what }
redo = Redone: { $what }
rematch-undone = Undone: the new match
corrected-die = Corrected: { $seat }'s { $old } was a { $new }
move = { $kind ->
    [Toss] { $seat } tosses { $face }
    [Throw] { $seat } throws { $dice }
    [PickUp] { $seat } picks up
    [Reroll] { $seat } re-rolls to { $dice }
    [Stand] { $seat } stands
    [Volteo] { $seat } turns a { $face }
    [SitDown] { $seat } sits down
    [Despeje] { $seat } clears with a { $face }
    [Foul] { $seat }'s foul
    [Allow] { $seat }'s { $dice } stands
    [Award] the hand to { $seat }
    [Decide] the end of the hand
    [TimeUp] time up
    [Void] a void hand
    [Gap] a gap in the play
    [Agreed] the score is right
    [Join] { $name } joins
    [Leave] { $seat } leaves
    [Skip] { $seat } skips
    [Pick] { $seat } picks { $box }
    [Score] { $seat } scores { $box }
   *[SetRight] { $changes }
}
setting-score = Score
setting-turn = Turn
set-captain = { $seat } leads
set-score = score { $counts }
and-then = { $first }; { $then }
entered = Entered: { $move }
entered-already = That has just been entered
so-already = It is so already
given = The table gives this hand to { $seat }
given-missed = The table gives { $seat } a hand that was missed
judged = Judged: { $what }
struck = Struck out: { $move }
overruled = Foul overruled: the dice stand
was-corrected = Corrected. { $text }
was-guessed = A guess. { $text }
nothing-to-undo = Nothing to undo
nothing-to-redo = Nothing to redo
no-such-move = There is no such move
no-such-die = That hand shows no { $face }
not-a-foul = That move is not a foul
record-changed = Play has moved on. Look again first

## Fair dice

fair-too-few = Only { $count } dice thrown: too few to tell. It takes { $needed }
fair-so-far = Nothing odd in { $count } dice, but so few would show only a heavy load
fair = Nothing odd in { $count } dice
fair-unusual = Uneven over { $count } dice, as fair dice are 1 time in { $times }. No proof
fair-suspect = Suspect: in { $count } throws fair dice do this under 1 time in { $times }
