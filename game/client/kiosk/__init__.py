"""Running unattended: the PIN, the attract mode, and one visitor after another."""
