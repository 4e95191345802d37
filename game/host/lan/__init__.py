"""The local network: announcing a world, and finding others."""
