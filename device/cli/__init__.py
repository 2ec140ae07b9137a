"""The `cacho` command. docs/commands.md is the reference."""
