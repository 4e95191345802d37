"""The world and its rules. It holds no content and runs no code itself: it is handed a `Toolbox`."""
