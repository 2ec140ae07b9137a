"""A match as plain text that a person can read and type. docs/notation.md is the reference."""
