"""What the window is handed, with which to list, host and join worlds."""
