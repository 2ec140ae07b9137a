game-alalay = Cacho Alalay
target-alalay = { $grandes ->
    [1] Ten
   *[other] Eleven
} rounds
preset-bolivia = Bolivia
cheer-alalay = GRANDE!
ui-grande = GRANDE!
rule-volteo = Volteo
value-owed = Owed
value-optional = Optional
rule-de_mano_again = All five thrown again count as de mano
rule-grandes = Grande boxes

## The boxes

box-alalay-1 = Ones
box-alalay-2 = Twos
box-alalay-3 = Threes
box-alalay-4 = Fours
box-alalay-5 = Fives
box-alalay-6 = Sixes
box-alalay-escalera = Escalera
box-alalay-full = Full
box-alalay-poker = Poker
box-alalay-grande = Grande
box-alalay-grande2 = Grande II
