"""Socket.IO: who is connected, and what each one sees."""
