"""Still tables in, moves out. Pure: no pixels, files or clocks, and no game is named.

It works in three steps, each of which can be tested alone:

1. `accounts` says what hands, or the camera, may have done to bring a lot of new dice.
2. The game's own `Gestures` say which lawful moves each account could mean.
3. `search` extends every likely history of the match by them, and `follower` keeps the likeliest.

These always hold:

- There is at least one history, whatever is seen or pressed. Leaving new dice unexplained is always open.
- Every history is lawful: the rules accepted each of its moves, and a foul changes no dice.
- No two hands or lots of one history hold the same die.
- A doubtful die is part of no move, and a covered die is neither there nor gone.
- A cost is the negative logarithm of a chance, and every chance is in `rates` or in a game's table of
  what sensible players do. Costs are counted against the new dice having fallen at random.
- A result that `revisable_hands` others have followed is the same in every history.
"""
