game-generala = Generala
target-generala = { $doble ->
    [0] Ten
   *[other] Eleven
} rounds
preset-usual = The usual
cheer-generala = GENERALA!
ui-generala = GENERALA!
rule-doble = A box for the doble
rule-generala_points = Points for a generala (the doble is twice that)
rule-servida_bonus = Extra for a servida
rule-ace_as_two = An ace may stand for a two in an escalera
rule-any_five = Any five different faces are an escalera

## The boxes

box-generala-1 = Ones
box-generala-2 = Twos
box-generala-3 = Threes
box-generala-4 = Fours
box-generala-5 = Fives
box-generala-6 = Sixes
box-generala-escalera = Escalera
box-generala-full = Full
box-generala-poker = Poker
box-generala-generala = Generala
box-generala-doble = Doble

## The laws as this table plays them. Each is given every house rule.

here-generala-S2 = Up to three throws, with any dice kept between them.
here-generala-S4 = A number's box takes the sum of that face. Escalera 20, full 30 and poker 40, each { $servida_bonus } more servida. An escalera is { $any_five ->
    [true] any five different faces
   *[false] 12345, 23456 or 34561
}{ $ace_as_two ->
    [true] , or 11345, with an ace for the two
   *[false] {""}
}. The generala is worth { $generala_points }{ $doble ->
    [true] , and after it the doble { $generala_points ->
        [60] 120
       *[50] 100
    }.
   *[false] , and there is no doble.
}
here-generala-S6 = { $outright ->
    [true] A generala servida wins the game at once, but not for a player who has scratched his generala box.
   *[false] A generala servida only fills a box.
}
here-generala-S8 = A fourth throw, or any other change to the dice, is void. The table may always set the record right.
