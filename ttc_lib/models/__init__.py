"""Language models behind one interface: the built-in runner, Ollama, and OpenAI-compatible endpoints."""
