import re


def own_words(text: str, speaker: str, listener: str) -> str:
    """Turn a line of the chronicle into what one soul would say to another."""
    for name, first, later, owner in ((speaker, "I", "me", "my"), (listener, "You", "you", "your")):
        named = re.escape(name)
        text = re.sub(f"\\b{named}'s", owner, text)
        text = re.sub(f"\\b{named}\\b", later, re.sub(f"^{named}\\b", first, text))
    text = re.sub(r"^I, .*? and (?:[A-Z]\w* |you )+", "We ", text)
    pair = re.match(r"I and ((?:[A-Z]\w* |you )+)(.*)", text)
    text = (f"{pair.group(1)}and I {pair.group(2)}" if pair else text).replace(" and me ", " and I ")
    return text[:1].upper() + text[1:]
