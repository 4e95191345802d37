"""A person's or a model's words, made fit to show on one line."""


def one_line(value: object) -> str:
    """A line break or a tab still parts two words. What is not text gives ""."""
    if not isinstance(value, str):
        return ""
    words = ("".join(filter(str.isprintable, word)) for word in value.split())
    return " ".join(filter(None, words))
