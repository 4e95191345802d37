"""The Game Master: the one place where the world meets a model."""
