"""Finding the tools that suit a request, by meaning and by keywords."""
