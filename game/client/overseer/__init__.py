"""The view for a host who would rather watch."""
