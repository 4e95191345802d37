"""The names and features from which a player's guise is chosen."""

import random

from game.protocol.visitors import Guise

_NAMES = """Acorn Amber Ash Aspen Badger Basil Bramble Breeze Brook Button Cedar Cinder Clover Comet
Coral Cricket Dawn Dewdrop Dusk Echo Feather Firefly Flint Foxglove Frost Ginger Hazel Heather Heron Holly
Indigo Iris Ivy Jade Lark Maple Meadow Minnow Misty Moss Nova Nutmeg Olive Opal Otter Pebble Pepper
Pippin Plum Poppy Rain Raven Reed River Robin Rowan Ruby Saffron Sage Sorrel Sparrow Sprout Storm Sunny
Tansy Thistle Thorn Willow Wren"""
NAMES = _NAMES.split()
FEATURES = {
    "skin": ("#ffdcbd", "#f2c29b", "#d9a070", "#a9704a", "#7d4e32", "#573626", "#9fd6a8"),
    "hair_style": ("short", "long", "buns", "spiky", "beard", "bald"),
    "hair": ("#2e2338", "#5a3825", "#d9632f", "#f5cf58", "#e9e9f0", "#ee7fb8", "#58a8e8"),
    "hat": ("", "wizard", "straw", "hood", "cap", "helm", "crown"),
    "cloth": ("#5b6ee8", "#38a5c8", "#3fa070", "#e8b83e", "#ee7d3e", "#dd5590", "#9362d6"),
}


def any_guise() -> Guise:
    features = {feature: random.choice(values) for feature, values in FEATURES.items()}
    features["skin"] = random.choice(FEATURES["skin"][:-1])
    return Guise(random.choice(NAMES), **features)
