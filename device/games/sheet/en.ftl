## Rulings

turns-a-die = Volteo by { $seat }: { $old } to { $new }
scores = { $points } in { $box }{ $bonus ->
    [0] {""}
   *[other] , de mano
}
scratches = scratches { $box }
skips-a-turn = skips, and scratches { $box }
five-alike = Five alike!
dormida = dormida! Five alike at once
box-points = { $box }: { $points }
box-swap = Swap with { $box }
box-of = { $seat } in { $box }
await-box = { $seat }: choose a box
await-owed-volteo = { $seat }: turn a die
option-turned = { $count ->
    [1] Turned { $first }
   *[other] Turned { $first }, { $last }
}: { $box } { $points }
which-volteo = I saw no volteo by { $seat }. Which was it?

## Refusals and corrections

volteo-owed = { $seat } must turn a die first
volteo-too-many = { $seat } has turned two dice already
turned-already = { $seat } has turned that die already
no-throw-after-volteo = { $seat } has turned a die, and can throw no more
has-scored = { $seat } has scored this turn already
box-filled = That box is filled: { $box }
no-box-to-pick = There is no other box to pick
no-box-left = { $seat } has no box left to fill
others-sheet = That would change { $seat }'s sheet. Set the total instead
too-late-to-join = Nobody joins after the first round
unknown-box = unknown box "{ $name }"; choose from { $valid }

## Advice, and the account after the game

choice-keep = { $count ->
    [0] throw all five
   *[other] keep { $keep }
}
choice-box = score { $box }
choice-scratch = scratch { $box }
choice-turn = turn { $count ->
    [1] a { $first }
   *[other] { $first } and { $last }
} for { $box }
sheet-hint = Best: { $choice }
sheet-worth = With best play this sheet is still worth { $points } points.
advised = With { $dice }, { $choice }. The sheet is then still worth { $points } points.
not-a-sheet = { $game } has no score sheet; choose from { $valid } with --game
bad-points = box { $box } cannot hold "{ $text }"; choose from { $valid }
box-twice = box { $box } is given twice
sheet-full = every box is filled, so there is no turn left to play
throws-without-hand = --throws needs a hand
costliest = Round { $round }, with { $dice }: better to { $best } than to { $made }
costliest-skip = Round { $round }: the skipped turn

## The panel

menu-other-box = Another box
menu-missed-volteo = A missed volteo

## The page: the board, the house rules, and each law in brief

ui-round = Round
ui-other-box = Put it in another box
ui-swap-with = Swap with
ui-has-left = Left
ui-luck = Dice
ui-choices = Choices
rule-outright = A dormida wins the game
law-S1 = One die each, and the highest leads every round. Whoever skips scratches a box.
law-S2 = A turn has only so many throws, with any dice kept between them.
law-S3 = Where there are volteos, one die is turned over after the last throw, and one more may be. A figure made de mano needs none.
law-S4 = A number's box takes the sum of that face. Escalera 20, full 30 and poker 40, each 5 more de mano. Five alike 50, and a doble 100. House rules may change these.
law-S5 = Every turn fills one open box, with 0 if the dice do not fit.
law-S6 = Five alike on a turn's first throw win the game at once. Where that is called a servida, not for a player who has scratched its box.
law-S7 = The highest total wins. Those who share it draw.
law-S8 = A throw or a volteo too many, or any other change to the dice, is void. The table may always set the record right.
