"""The villagers' words, as the model writes them."""
