## Best play

best-for = Best for { $seat }: { $play }

## The command line

no-match-odds = a whole match of { $game } has no odds
odds-of-what = give two hands, or else --match FILE alone, which has its own rules

## The account of a match

with-cost = { $what } ({ $cost })
flawless = Every choice was the best
line-of = { $unit ->
    [chance] Chance of winning
    [goals] Chance of the next goal
   *[points] Points to expect
}
decided-by = { $cause ->
    [dice] It was mostly the dice that won it for { $seat }
    [choices] It was mostly the choices that won it for { $seat }
   *[table] It was mostly what was set right that won it for { $seat }
}
swing = { $seat } { $gain }{ $unit ->
    [chance] %
    [goals] {" "}goals
   *[points] {" "}points
}
share = { $cause ->
    [start] { $unit ->
        [chance] Chance at kick-off (%)
        [goals] Lead to expect at kick-off
       *[points] A blank sheet
    }
    [dice] The dice
    [choices] Own choices
    [rival] { $other }'s choices
    [table] Set right or guessed
    [clock] The clock and kick-offs
    [unplayed] Boxes left open
   *[result] { $unit ->
        [chance] At full time (%)
        [goals] Goal difference
       *[points] Total
    }
}
totals-of = { $game }, { $count ->
    [1] 1 match
   *[other] { $count } matches
}: dice or choices?
share-in-all = { $cause ->
    [start] To expect at the start
    [dice] The dice
    [choices] Own choices
    [rival] Other players' choices
    [table] Set right or guessed
    [clock] The clock and kick-offs
    [unplayed] Boxes left open
   *[result] { $unit ->
        [chance] Wins, with a draw as half
        [goals] Goal difference
       *[points] Points
    }
}

## Advice on request

advice-asked = Advice was asked for { $seat }
advice-not-allowed = The table has not allowed advice in this match
no-choice-now = Nobody has a choice to make now
menu-what-is-best = What is best?
menu-advice-on = Allow advice
menu-advice-off = No more advice
menu-chance-on = Show the live chance
menu-chance-off = Hide the live chance

## The page

ui-what-is-best = What is best?
ui-aid-chance = Live chance
ui-aid-advice = Allow advice
ui-working-it-out = Working it out…
ui-account = Dice or choices?
ui-costliest = Costliest choice
ui-account-help = The dice are what each throw gave or took. Choices are what each one gave away, against best play.
ui-save-account = Save this as a picture
