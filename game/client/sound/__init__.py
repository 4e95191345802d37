"""All that is heard. Every sound is computed here; none is recorded."""
