"""From fingers, keys and gamepads to the actions that the server offers."""
