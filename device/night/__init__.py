"""What outlasts a match: the league, and whether the dice are fair."""
