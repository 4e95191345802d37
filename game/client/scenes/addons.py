"""The features that join the playing screen, in the order of their entries in the menu."""

from game.client.addon import Addon

ADDONS: list[type[Addon]] = []
