"""The world on screen: ground, figures, light, effects and speech."""
