"""From the words of a wish to a tool that has passed its trials."""
