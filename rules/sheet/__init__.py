"""Games that fill a score sheet: laws S1 to S8. Each such game is a short description in its own folder."""
