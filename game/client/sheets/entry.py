"""The text field. It is imported when it is first needed, since pygame_gui is slow to import."""

import pygame
from pygame_gui.elements import UITextEntryLine

from game.client.art.text import plain


class Entry(UITextEntryLine):
    def _do_paste(self) -> bool:
        """A clipboard can hold anything, so it is typed in rather than trusted."""
        self.process_event(pygame.Event(pygame.TEXTINPUT, text=pygame.scrap.get_text()))
        return True

    def process_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            event = pygame.Event(event.type, text="".join(filter(str.isprintable, plain(event.text))))
        return super().process_event(event)
