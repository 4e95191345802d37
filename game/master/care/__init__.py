"""Looking after the model: getting it ready, watching it, and keeping it within its budget."""
