game-cubilete = Cubilete
target-cubilete = First to { $patas } { $patas ->
    [1] pata
   *[other] patas
}
preset-cuba = Cuba

## Rulings

cubilete-group = { $count ->
    [1] a lone { $face ->
        [A] ace
        [K] king
        [Q] queen
        [J] jack
        [T] ten
       *[other] nine
    }
   *[other] { $count } { $face ->
        [A] aces
        [K] kings
        [Q] queens
        [J] jacks
        [T] tens
       *[other] nines
    }
}
group-beats = { $won } { $won-count ->
    [1] beats
   *[other] beat
} { $lost }
first-holds = { $hand }, thrown first
roll-off = A tie on { $hand }: roll-off
carabina = Carabina de { $kind ->
    [aces] Aces
    [naturales] Kings Naturales
   *[no-naturales] Kings No Naturales
}
round-erased = The round begins again with { $seat }: its throws no longer count
pata = A pata to { $seat }
carabina-scores = { $points } patas to { $seat }
await-roll-off = Roll-off: { $seat }

## Refusals and corrections

turn-was-over = That turn had no throw left
no-turn-to-stop = Nobody is in the middle of a turn

## The panel

cheer-cubilete = CARABINA!
to-beat = Beat

## The page: the board, the house rules, and each law in brief

ui-carabina = CARABINA!
ui-to-beat = To beat
ui-still-my-turn = That was still my turn
ui-had-stopped = I had stopped
rule-patas = Patas to win
rule-opener_limits = No more throws than the leader
rule-ties = Ties
value-first-holds = The first one holds
value-roll-off = Roll-off
law-C1 = One die each, and the highest leads.
law-C2 = Up to three throws, keeping any dice between them. Then the turn passes left.
law-C3 = Aces are wild. The bigger group wins, then the higher face.
law-C4 = The round's best hand scores a pata, and leads next.
law-C5 = A later hand must beat the earlier one, unless the table plays roll-offs.
law-C6 = A carabina ends the round: five aces win the game, five kings score 5, kings with aces 2.
law-C7 = The first to the agreed patas wins, and leads the next game.
law-C8 = A fourth throw, or any other change to the dice, is void. The table may always set the record right.
law-C9 = A newcomer plays from the next round. One who skips has no hand in it, and one who leaves cannot win.

## The laws as this table plays them. Each is given every house rule.

here-cubilete-C2 = Up to three throws, keeping any dice between them{ $opener_limits ->
    [true] , but no more than the round's leader took
   *[false] {""}
}. Then the turn passes left.
here-cubilete-C5 = { $ties ->
    [roll-off] Those tied for the best hand throw all five once each, until one wins.
   *[first-holds] A later hand must beat the earlier one: in a tie, the first holds.
}
here-cubilete-C7 = The first to { $patas } { $patas ->
    [1] pata
   *[other] patas
} wins, and leads the next game.
