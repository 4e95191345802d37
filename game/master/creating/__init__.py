"""A world that the Game Master makes on a theme, chapter by chapter, while it is played."""
