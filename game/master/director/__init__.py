"""The Game Master, unasked: it watches the players, and changes the world for them."""
