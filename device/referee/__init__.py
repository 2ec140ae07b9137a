"""Still tables in, moves out. Pure: no pixels, files or clocks.

The referee keeps a few *stories*: lawful sequences of moves that would have left the table as it
was seen. Each new table extends every story in every way that fits, at a cost for how unlike a
sensible player that way is. The cheapest story is shown. When later play makes another one
cheaper, that is a revision; when two cost the same and differ in the score, that is a question.
"""
