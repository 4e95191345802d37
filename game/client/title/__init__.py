"""The title screen: its picture, and the choice of a name and a look."""
