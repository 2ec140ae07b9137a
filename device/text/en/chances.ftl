## Best play

best-for = Best for { $seat }: { $play }

## The command line

no-match-odds = a whole match of { $game } has no odds
odds-of-what = give two hands, or else --match FILE alone, which has its own rules

## The account of a match

with-cost = { $what } ({ $cost })
flawless = Every choice was the best
