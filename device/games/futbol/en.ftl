game-futbol = Futbol Cacho
target-futbol = { $goals ->
    [0] {""}
    [1] First goal wins
   *[other] First to { $goals } goals
}{ $minutes ->
    [0] {""}
   *[other] { $goals ->
        [0] {""}
       *[other] , or{" "}
    }{ $minutes } min
}
preset-oruro = Oruro: every rule
preset-basic = Basic

## Rulings

futbol-class = { $kind ->
    [grande] Grande
    [poker] Poker
    [full] Full
    [escalera] Escalera
    [trica] Trica
    [two_pairs] Two pairs
    [pair] Pair
   *[nothing] Nothing
}
beats = { $won } { $won-kind ->
    [two_pairs] beat
   *[other] beats
} { $lost }
higher-escalera = Escalera { $won } beats { $lost }
higher-group = { $hand }, { $high }s beat { $low }s
higher-spare = { $hand }, spare { $high } beats { $low }
higher-die = Highest die, { $high } beats { $low }
both-nothing = Both have nothing: shoot-out
equal-hands = Equal hands: shoot-out
kicks-off = { $seat } kicks off
picks-up = { $seat } picks up to re-roll
volteo = Volteo by { $seat }: { $old } to { $new }, { $left } left
free-volteo = Free volteo by { $seat }: { $old } to { $new }
sits-down = { $seat } calls a sit down
despeje = Despeje of { $pips } by { $seat }; { $other } is captain
ball-moves = { $seat } moves the ball
goal = Goal by { $seat }! { $score }
time-up = Time is up
golden-goal = Time is up and it is level: golden goal
await-kick-off = Toss, or throw five
await-despeje = { $seat }: despeje or throw
await-shoot-out = Shoot-out: { $seat }
await-shot = Sit down: { $seat } throws
await-reroll = { $seat } may re-roll
await-volteo = { $seat }: volteo or gather
zone = { $zone ->
    [2] Midfield
    [0] { $seat }'s goal area
    [4] { $seat }'s goal area
   *[other] { $seat }'s field
}

## Refusals and corrections

no-reroll-left = { $seat } has no re-roll left
no-reroll-in-shoot-out = There is no re-roll in a shoot-out
no-reroll-in-shot = There is no re-roll in a sit down
no-volteo-in-shoot-out = There is no volteo in a shoot-out
no-volteo-left = { $seat } has no volteo left
hand-over = That hand is already decided
hand-incomplete = Both must throw before a hand is decided
no-clock = No clock is running
no-sit-downs = This table plays without sit downs
sit-down-from-field = { $seat } can sit down only from the other's field
sit-down-too-late = Too late to call a sit down
no-despeje = { $seat } has no despeje to take
tossed-already = { $seat } has already tossed
thrown-already = { $seat } has thrown; it is for { $other } to throw
not-thrown = { $seat } has not thrown yet
bad-ball = the ball's zone is 0 to { $last }
odds-no-volteos = Volteos are left out.
setting-ball = Ball
setting-captain = Captain
setting-volteos = Volteos
set-volteos = volteos { $counts }

## Best play, and the account of a match

futbol-play = { $kind ->
    [stand] stand
    [keep] { $count ->
        [0] throw all five
       *[other] keep { $dice }
    }
    [give-up] give the hand up
    [shoot-out] leave it to a shoot-out
    [turn] { $count ->
        [1] turn a { $dice }
       *[other] turn { $dice }
    }
    [look] throw before any sit down
    [play-on] play the hand as usual
    [sit-down] call a sit down
    [advance] move one zone
    [clear] take the despeje
   *[wait] wait for the other player
}
futbol-mistake = { $thrown ->
    [0] {""}
    [1] , with { $mine }
   *[other] , with { $mine } against { $theirs }
}: better to { $best } than to { $made }
in-hand = Hand { $number }{ $what }
too-big-to-solve = A match to { $goals } goals with { $volteos } volteos each would take too long to solve
match-odds = With best play, { $seat } { $of ->
    [match] wins the match
   *[next-goal] scores the next goal
} { $percent } of the time.
odds-no-clock = The clock is left out.

## The panel

cheer-futbol = GOAL!
menu-sit-down = A spoken sit down

## The page: the board, the house rules, and each law in brief

ui-captain = Captain
ui-volteos = Volteos
ui-reroll = Re-roll
ui-pitch = The pitch
ui-zone = The ball is in zone
ui-goal = GOAL!
ui-sit-down = Sit down
rule-goals = Goals to win (0: no limit)
rule-minutes = Minutes (0: no limit)
rule-level = If level at full time
rule-kickers = Spare dice break ties
rule-despeje = Despeje
rule-despeje_from = A despeje starts from
rule-bounce = A despeje bounces
rule-sit_down = Sit down
rule-volteos = Volteos each
rule-free_volteo = A free volteo in attack
value-golden-goal = Golden goal
value-draw = A draw
value-spot = Where the ball is
value-next-zone = The next zone
value-free = Freely
value-midfield = No further than midfield
value-called = Called
value-announced = Announced first
value-always = Always
value-off = Never
law-F1 = The ball starts at midfield. The higher of one die each makes the captain, and 1 is highest.
law-F2 = The captain throws five, then the other. Each may re-roll once, the captain last.
law-F3 = Grande, Poker, Full, Escalera, Trica, two pairs, pair, nothing. Faces rank 1, 6, 5, 4, 3, 2.
law-F4 = Within a class the bigger group's face decides, then the smaller group's, then the spare dice.
law-F5 = Equal hands, or nothing on both sides: five dice each, with no re-roll or volteo, until one wins.
law-F6 = The winner moves the ball one zone, and is captain next.
law-F7 = Winning in the other's goal area is a goal. Whoever conceded kicks off.
law-F8 = The match ends at the agreed goals or time. A hand in play is finished first.
law-F9 = Winning in his own goal area, a player may throw one die and send the ball that far. The other becomes captain.
law-F10 = The table agrees where a despeje starts and how far it may bounce back.
law-F11 = From the other's field the attacker may shoot, with no re-rolls: a goal if he wins, a despeje against him if not.
law-F12 = A volteo turns one of your own dice to its opposite face. Each player has only so many a match.
law-F13 = The attacker has one volteo a hand that is not counted, except in the goal area.
law-F14 = Any other change to the dice is void, with no further penalty. The table may always set the record right.

## The laws as this table plays them. Each is given every house rule.

here-futbol-F4 = Within a class the bigger group's face decides, then the smaller group's{ $kickers ->
    [true] , then the spare dice.
   *[false] . Spare dice do not count.
}
here-futbol-F8 = { $minutes ->
    [0] The first to { $goals } { $goals ->
        [1] goal
       *[other] goals
    } wins, with no clock.
   *[other] The match lasts { $minutes } { $minutes ->
        [1] minute
       *[other] minutes
    }{ $goals ->
        [0] {""}
        [1] , or until the first goal
       *[other] , or until someone has { $goals } goals
    }. A hand in play is finished first. If the score is then level, { $level ->
        [draw] it is a draw.
       *[golden-goal] the next goal wins.
    }
}
here-futbol-F9 = { $despeje ->
    [true] Winning in his own goal area, a player may throw one die and send the ball that far. The other becomes captain.
   *[false] There is no despeje: winning in his own goal area, a player moves the ball one zone.
}
here-futbol-F10 = { $despeje ->
    [true] A despeje is counted from { $despeje_from ->
        [next-zone] the zone after the ball's
       *[spot] where the ball is
    }. It bounces back off the other's goal area{ $bounce ->
        [midfield] , no further than midfield.
       *[free] , as far as the die says.
    }
   *[false] With no despeje, the ball never bounces.
}
here-futbol-F11 = { $sit_down ->
    [off] There is no sit down: a goal is scored only from the goal area.
   *[other] { $sit_down ->
        [always] Every hand in the other's field is a shot by the attacker.
        [announced] From the other's field the attacker may shoot, if he says so before any throw.
       *[called] From the other's field the attacker may shoot, if he says so before the defender has thrown.
    } Nobody re-rolls. If he wins it is a goal, and if not the defender { $despeje ->
        [true] may take a despeje.
       *[false] moves the ball one zone.
    }
}
here-futbol-F12 = { $volteos ->
    [0] { $free_volteo ->
        [true] A volteo turns one of your own dice to its opposite face. The only one is the attacker's free volteo.
       *[false] There are no volteos.
    }
   *[other] A volteo turns one of your own dice to its opposite face. Each player has { $volteos } a match.
}
here-futbol-F13 = { $free_volteo ->
    [true] The attacker has one volteo a hand that is not counted, except in the goal area.
   *[false] The attacker has no free volteo.
}
