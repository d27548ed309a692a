"""The commands that use the account. Each reads its arguments, asks the Player, and shows the result."""
