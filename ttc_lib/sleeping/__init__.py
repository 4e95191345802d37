"""Sleep: a model trains on a course, and is replaced only if an exam finds the new one better."""
