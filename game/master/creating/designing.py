"""Asking the model for a design: one short answer under a schema, for each thing in the world."""

import json
from collections.abc import Iterable
from string import Template
from typing import Any

from game.engine.world import slug
from game.master.creating.book import Book, Design, Kind, Step
from game.master.creating.job import PRIORITY, Job
from game.master.creating.palette import Palette
from game.master.creating.picturing import Picturer
from game.master.lines import one_line
from game.master.names import bare, unused
from game.master.prompting import conversation, object_schema
from game.protocol.waking import public_name
from ttc_lib import BadReply

Schema = dict[str, Any]

TRIES = 2
WARMTH = 0.5
# How many of each are asked for, of a small model and of a large one; and the fewest that make a world.
COUNTS = {"lands": (4, 7, 2), "creatures": (3, 9, 1), "villagers": (4, 8, 2), "treasures": (4, 7, 2)}
TOKENS = {"outline": (220, 700)}
SHORT_ANSWER = 120, 300
NAME = {"type": "string", "minLength": 3, "maxLength": 26}
WORDS = {"type": "string", "minLength": 3, "maxLength": 32}
BARE = "creatures", "boss", "treasures", "attack"  # tools put "the" or "its" before these
TRAITS = """artistic boastful bookish brave calm chatty cheerful clever curious dreamy generous gentle gloomy
greedy gruff handy haughty hopeful hotheaded hungry inventive jolly kind light-fingered loyal musical nosy
playful proud rude shy sly stubborn wise"""


class Designer:
    def __init__(self, palette: Palette, picturer: Picturer) -> None:
        self._palette, self._picturer = palette, picturer

    def design(self, book: Book, step: Step, job: Job, ask: str = "") -> tuple[Design, str]:
        """The design, and the name of the model that gave it, or "" if it is ready-made.

        Rubbish is asked for again, and then made do without. A model that is down raises ModelError.
        """
        ask, subject = ask or step[0], book.subject(step)
        for attempt in range(TRIES) if job.model else ():
            try:
                said = self._tidied(self._asked(book, step, job, ask, attempt), subject, job)
                return self._picturer.filled(book, ask, said), _name_of(job)
            except BadReply as error:
                job.on_event("rejected", str(error))
        examples = self._palette.asks[ask]["examples"]
        said = self._tidied(examples[step[1] % len(examples)]["answer"], subject, job)
        return self._picturer.filled(book, ask, said), ""

    def _asked(self, book: Book, step: Step, job: Job, ask: str, attempt: int) -> Design:
        assert job.model
        palette, texts = self._palette, self._palette.asks[ask]
        lists = {
            "riders": palette.deeds_of("rider"),
            "powers": palette.deeds_of("power"),
            "blessings": palette.deeds_of("mend", "help"),
            "gifts": palette.deeds_of("mend", "help", "gift"),
        }
        system = Template(texts["system"]).substitute({key: ", ".join(all_) for key, all_ in lists.items()})
        shown = [(each["question"], json.dumps(each["answer"])) for each in texts["examples"]]
        opening = {"outline": "Theme: ", "village": "A village in "}.get(ask, f"{book.subject(step)}, in ")
        messages = conversation(system, shown, opening + book.theme)
        job.on_event("attempt", str(attempt + 1))
        answer: Design = job.model.chat(
            messages,
            schema=self._schema(book, step[0], ask, lists, job.model.large),
            max_tokens=TOKENS.get(ask, SHORT_ANSWER)[job.model.large],
            temperature=WARMTH,
            seed=(book.seed + 31 * len(book.chapters) + attempt) % 2**31,
            on_text=lambda text: job.on_event("text", text),
            cancel=job.cancel,
            priority=PRIORITY,
        ).data
        copied = json.dumps([each["answer"] for each in texts["examples"]])
        return {
            field: [name for name in value if f'"{name}"' not in copied] if isinstance(value, list) else value
            for field, value in answer.items()
        }

    def _schema(self, book: Book, kind: Kind, ask: str, lists: dict[str, list[str]], large: bool) -> Schema:
        def untried(field: str, words: Iterable[str]) -> Schema:
            """A small model gives one answer to every question, unless that answer is taken away."""
            words, used = list(words), [design.get(field) for design in book.designs(kind)]
            return _one_of([word for word in words if word not in used] or words)

        def listed(part: str) -> Schema:
            count = COUNTS[part][large]
            return {"type": "array", "items": NAME, "minItems": count, "maxItems": count}

        sentence = {"type": "string", "minLength": 8, "maxLength": 140}
        fields = {
            "outline": {
                "lands": listed("lands"),
                "creatures": listed("creatures"),
                "boss": NAME,
                "villagers": listed("villagers"),
                "treasures": listed("treasures"),
            },
            "land": dict.fromkeys(("ground", "color", "tall", "small"), WORDS),
            "village": {
                "inn": NAME,
                **dict.fromkeys(("house", "pet", "water"), WORDS),
                "magic": NAME,
                "gift": _one_of(lists["blessings"]),
            },
            "villager": {"past": sentence, "trait": untried("trait", TRAITS.split())},
            "creature": {"looks_like": WORDS, "attack": NAME, "also": untried("also", lists["riders"])},
            "treasure": {"power": untried("power", lists["powers"]), "gift": untried("gift", lists["gifts"])},
            "wonder": {"wish": sentence},
        }
        return object_schema(**fields[ask])

    def _tidied(self, answer: Design, subject: str, job: Job) -> Design:
        """Texts that are fit to show, and names that nothing else has."""
        taken = set(job.taken)

        def fresh(field: str, name: str) -> str:
            name = unused(bare(name) if field in BARE else name, taken)
            taken.add(slug(name))
            return name

        design: Design = {"name": subject}
        for field, value in answer.items():
            if isinstance(value, list):
                names = list(dict.fromkeys(filter(None, map(_plain, value))))
                if len(names) < COUNTS[field][2]:
                    raise BadReply(f"It named too few {field}.")
                design[field] = [fresh(field, name) for name in names]
            elif not (text := _plain(value)):
                raise BadReply(f"Its {field} has no words.")
            else:
                design[field] = fresh(field, text) if field in ("boss", "inn", "magic", "attack") else text
        return design


def _one_of(words: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(words)}


def _name_of(job: Job) -> str:
    """Without its folder, since a world is shared."""
    return public_name(job.model.name) if job.model else ""


def _plain(text: str) -> str:
    """One line, or nothing if it has no letters."""
    line = one_line(text).strip(" .,")
    return line if any(map(str.isalpha, line)) else ""
