"""Wishforge: a shared tile world whose rules a language model writes while you play."""
