"""What stays on screen, over the world, during play."""
