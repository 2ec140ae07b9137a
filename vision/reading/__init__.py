"""What one picture shows: dice, hands and cups."""
