"""One stream of evidence in, the likeliest match out. Pure: no pixels, files or clocks, and no game is named.

It works in three steps, each of which can be tested alone:

1. `accounts` says what a report of vision may have been: a throw, a change to a hand, or no play at all.
2. The game's own `Gestures` say which lawful moves each account could mean.
3. `search` extends every likely history of the match by those moves, and `follower` keeps the likeliest.

Its words:

- A *lot* is the dice that came onto the table in one go: one `Landed` report.
- An *account* is one physical explanation of a report, such as "thrown again" or "put back".
- A *history* is one way in which the match may have gone. Its *cost* is minus the log of its chance.
- A *side* owns a hand on the table. Two opposed players have one each; dice that go round are all side 0.
- A lot *waits* while it makes no move but still may. A *spare* die is no part of any hand or waiting lot.
- A *blind spell* is a time in which the camera could not see the table.

These always hold:

- There is at least one history, whatever is seen or said, since new dice can always be left unexplained.
- Every history is lawful: the rules accept each of its moves.
- Once a table has settled, each die that shows is in just one place in every history: in a hand, in a lot
  that waits, or among the spare dice.
- A hand counts as the dice that the board shows for it, whatever a foul or a knock has left lying.
- A doubtful die is in no hand.
- A result is the same in every history once `Gestures.revisable_hands` more results have followed it.
"""
