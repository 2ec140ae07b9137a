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
