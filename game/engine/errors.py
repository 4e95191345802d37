"""The two ways in which a use ends with nothing changed."""


class Refusal(Exception):
    """The rules, or the tool itself, said no. The message is for the user."""


class Failure(Exception):
    """The tool is at fault. The message is for whoever wrote it."""
