"""The part of sleep that imports torch. Only a child process runs it."""
