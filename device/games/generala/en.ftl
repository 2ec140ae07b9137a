game-generala = Generala
target-generala = Eleven rounds
preset-usual = The usual
cheer-generala = GENERALA!
ui-generala = GENERALA!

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
