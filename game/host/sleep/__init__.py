"""The Game Master's sleep: one night of it, when it comes by itself, and what is kept of it."""
