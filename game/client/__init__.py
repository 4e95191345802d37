"""The window. It draws what the server sends and sends what the player does; it holds no content."""

import os

# Set before any module here imports pygame, whose greeting would otherwise land on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
