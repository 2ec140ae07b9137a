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

## The laws as this table plays them. Each is given every house rule.

here-alalay-S2 = Up to two throws, with any dice kept between them.
here-alalay-S3 = { $volteo ->
    [optional] After the last throw one or two dice may be turned over, or none.
   *[owed] After the last throw one die must be turned over, and one more may be. A figure made de mano needs none.
}
here-alalay-S4 = A number's box takes the sum of that face. Escalera 20, full 30 and poker 40, each 5 more de mano: untouched from the first throw{ $de_mano_again ->
    [true] , or from all five thrown again
   *[false] {""}
}. { $grandes ->
    [1] There is one box for a grande, worth 50.
   *[other] There are two boxes for a grande, worth 50 each.
}
here-alalay-S6 = { $outright ->
    [true] A dormida, five alike on a turn's first throw, wins the game at once.
   *[false] A dormida, five alike on a turn's first throw, only fills a box.
}
