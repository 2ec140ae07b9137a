"""How unlike a sensible player each reading is, in nats: one more is about three times less likely.

Only the differences matter. Ordinary play costs nothing, and what chance could hardly have
produced earns a little back.
"""

# A die shows a face that went missing.
BACK_IN_ITS_PLACE = -2.0
SLID = -1.5  # it was never seen gone
SAME_FACES_BY_CHANCE = 3.0  # ... and yet was thrown
SAME_FACE_BY_CHANCE = 0.8  # more, for each die
SOME_BACK_IN_PLACE = -1.0  # ... while others were thrown
KEPT_UNSEEN = 0.0  # ... on a table that looked empty: as likely as not, so it is asked about
SOME_SLID = 0.7
OUT_FROM_UNDER_COVER = 1.0  # seen gone, but it may have lain under a hand
LIFTED = 3.0  # seen gone while a hand was about
PUT_BACK = 5.5  # seen gone from a clear table
ACROSS_THE_TABLE = 2.5
SEEN_TWICE = 10.0

# Dice that make no whole throw.
WAITING = 2.0  # each time that more arrive
PASSED_OVER = 2.5  # beyond the cost of the reading that would have used them
STRAY = 1.0  # and half as much again for each die
NEVER_EXPLAINED = 2.5
ONE_DIE_LATE = 1.0
DICE_LATE = 5.0
LYING_AT_START = 1.0  # dice that were not seen to land were a throw after all
OVER_THE_LINE = 0.2  # for each die
A_WIDTH_OVER_THE_LINE = 0.4  # more, for each die width
OVER_THE_LINE_AT_ONCE = 1.5  # ... and into the midst of the other side's new dice

# Choices.
OUT_OF_TURN = 1.5
REROLL_WHEN_AHEAD = 0.5  # by the player whose choice comes first
ALL_FIVE_WHEN_AHEAD = 6.0  # in Cubilete
REROLL_OF_A_WON_HAND = 2.0  # by the captain, who could simply stand
ALL_FIVE_OF_A_WON_HAND = 5.0
REROLL_BEFORE_THE_OTHER_THREW = 2.0
GIVING_UP = 3.0  # a re-roll that could still matter
STOPPING_WHEN_BEHIND = 6.0
AFTER_GATHERING = 6.0
TURNED_IN_PLACE = -1.0  # as a volteo
TURNED_FURTHER_OFF = 1.5
CARRIED_OFF_AND_TURNED = 3.0  # more, if it was seen gone and he had a re-roll
POINTLESS_VOLTEO = 1.5
LAID_OUT_TO_WIN = -0.5
LAID_OUT_FOR_NOTHING = 3.0
LAID_OUT_AGAIN = 1.5  # for each volteo after the first
THROWN_INTO_PLACE = 1.0  # the opposite face, next to where it lay
THROWN_UNSEEN_INTO_PLACE = 5.0
FIDDLING = 0.5  # with dice that no longer matter
FOUL = 4.0
EACH_FURTHER_DIE = 0.6  # of a foul, or of a lot that is passed over or never explained
MISSED_PLAY = 3.5

# Which stories are kept.
EQUALLY_GOOD = 0.25
HOPELESS = 7.5
