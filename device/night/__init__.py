"""What outlasts a match: people, the queue, championships, the league, and whether the dice are fair."""
