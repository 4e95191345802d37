"""Keeping a world's folder safe: saves, backups, rescue and room on the disk."""
