"""One stream of evidence in, the likeliest match out. Pure: no pixels, files or clocks, and no game is named.

It works in three steps, each of which can be tested alone:

1. `accounts` says what a report of vision may have been: a throw, a change to a hand, or no play at all.
2. The game's own `Gestures` say which lawful moves each account could mean.
3. `search` extends every likely history of the match by them, and `follower` keeps the likeliest.

These always hold:

- There is at least one history, whatever is seen or said. Leaving new dice unexplained is always open.
- Every history is lawful: the rules accept each of its moves.
- Once a table has settled, each die that shows is in just one place in every history: in a hand, in a lot
  that waits to be explained, or left over.
- A hand counts as the dice that the board shows for it, whatever a foul or a knock has left lying.
- A doubtful die is in no hand.
- A result that `revisable_hands` others have followed is the same in every history.
"""
