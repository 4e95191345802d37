"""What the Game Master is taught when it sleeps, and how it is examined."""
