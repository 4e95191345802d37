"""The sheets about the Game Master: its model, its requests and its codex."""
