"""A player's name and look, and the visitors who come and go at a kiosk."""

from typing import Annotated

from msgspec import Meta

from game.protocol import Id, Look, Message

LONGEST_NAME = 16
_Feature = Annotated[str, Meta(pattern=r"\A#?[0-9a-z]{0,20}\Z")]


class Guise(Message, frozen=True):
    """A name, and the features of a person as `Look` has them."""

    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    skin: _Feature
    hair: _Feature
    hair_style: _Feature
    cloth: _Feature
    hat: _Feature = ""

    @property
    def look(self) -> Look:
        return Look(
            skin=self.skin, hair=self.hair, hair_style=self.hair_style, cloth=self.cloth, hat=self.hat
        )


class Arrival(Message, frozen=True):
    """What a window says of itself in `auth`.

    A kiosk gets a fresh soul for each new `visit`, and with none it has no soul and can only watch.
    """

    guise: Guise | None = None
    kiosk: bool = False
    visit: Id = ""


class Spotlight(Message, frozen=True):
    """Whom a kiosk is watching. With no `soul`, there is nobody to watch but the middle of a place."""

    soul: str = ""
    name: str = ""
    doing: str = ""
    story: str = ""
    wish: str = ""  # the name of the artifact that it won as a visitor


def name_objection(name: str) -> str:
    """What is wrong with a name, if anything is."""
    if name != " ".join(name.split()) or not name.isprintable() or not name[:1].isalpha():
        return "Begin with a letter, and leave one space at most between words."
    return ""
