"""Wires the parts together: a world in a folder, the server round it, and the launcher."""
