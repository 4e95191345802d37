"""The three things that the window can be doing: showing the title, entering a world, and playing."""
