"""Pictures made from descriptions: looks, terrains, panels and text. Sizes here are in pixels."""
