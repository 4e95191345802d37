"""No wish, tool or stat that a world may hold breaks its course, or spoils a lesson."""

import ast
import threading
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge import taught
from game.master.proving import Setting
from game.master.schooling import course as courses
from game.master.schooling.course import Syllabus
from game.master.schooling.exam import Examiner
from game.master.schooling.phrasebook import Phrasebook, Worded
from game.master.schooling.rewording import Rewording
from game.master.toolbox import GAME_API
from tests.saved_worlds import released_world
from ttc_lib import Cancelled, ToolManager

PAYS = 'def wished_{}(world: World, user: Entity):\n    user["gold"] += {}'


@pytest.fixture
def tools(tmp_path):
    """With no powers, so that a course holds little but what a test has wished for."""
    with ToolManager(tmp_path / "library", api=GAME_API) as opened:
        yield opened


def store(tools, wish, source, *tags):
    tools._save(replace(tools.vet(source), description=wish, tags=("wished", *tags), checked_by="trial"))


def course_of(tools, setting, lessons=400, questions=8):
    with closing(Syllabus(tools, ASSETS, setting)) as syllabus:
        return syllabus.course(lessons, questions), syllabus.taught


@pytest.mark.parametrize(
    "wish",
    [
        "a purse of $money",
        "a $deed",
        "a hat (red|blue) that fits^",
        "a 龍 🐉 <|im_end|>",
        "a wand \\1 \\g<0>",
        "?",
    ],
)
def test_a_wish_is_reworded_as_text_whatever_signs_it_holds(setting, wish):
    rewording = Rewording(Phrasebook(ASSETS / "lessons", setting))
    for seed in range(40):
        assert wish[1:] in rewording.of(Worded(wish, 'user["gold"] += 2'), Random(seed)).wish


def test_only_what_can_be_taught_is_taken_from_a_library(tools, setting):
    helped = "import math\ndef half(n):\n    return math.floor(n / 2)\n" + PAYS.format("helped", "half(8)")
    store(tools, "a helped purse", helped)
    store(tools, "a root purse", "import math\n" + PAYS.format("root", "math.isqrt(16)"))
    store(tools, "a long purse " + "and so on " * 300, PAYS.format("long", 3))
    store(tools, "a late purse", PAYS.format("late", 4), "works when pigs fly")
    store(tools, taught.naming("a purse"), PAYS.format("named", 5))
    store(tools, "?!", PAYS.format("wordless", 6))
    course, learned = course_of(tools, setting)
    assert learned == ["wished_root"] and all("root purse" in each.request for each in course.exam)


def test_no_question_is_a_taught_wish_but_for_its_capitals_or_its_asking(tools, setting):
    for number, wish in enumerate(["A purse", "I want a tin.", "An urn!"]):
        store(tools, wish, PAYS.format(number, 2))
    assert not course_of(tools, setting, questions=12)[0].exam


def test_a_crowded_library_teaches_its_latest_tools(tools, setting, monkeypatch):
    monkeypatch.setattr(courses, "MOST_WISHED", 2)
    for name in "bcda":
        store(tools, f"purse {name}", PAYS.format(name, 2))
    assert course_of(tools, setting)[1] == ["wished_a", "wished_d"]


def test_a_stat_with_an_odd_name_spoils_no_lesson(setting):
    odd = dict.fromkeys(["$cash", 'the "best"', "a\\", "(x|y)", "luck^"], setting.stats["gold"])
    book, random = Phrasebook(ASSETS / "lessons", replace(setting, stats=setting.stats | odd)), Random(0)
    for _ in range(500):
        assert ast.parse((worded := book.draw(random)).code) and not set(worded.wish) & set("$|^")


def test_any_one_power_is_enough_to_draw_from(setting):
    book, random = Phrasebook(ASSETS / "lessons", setting), Random(0)
    for deed in list(book.deeds):
        book.deeds = [deed]
        book.keep(lambda power, worded: True)
        for _ in range(12):
            assert book.draw(random).code


@pytest.mark.parametrize("kept", [(), ("speed",), ("gold",), ("hp", "max_hp")])
def test_a_world_with_few_stats_has_a_course_of_them_alone(realm, setting, kept):
    few = replace(setting, stats={name: setting.stats[name] for name in kept})
    course, _ = course_of(realm.tools, few, 300, 2)
    assert not any('"mana"' in lesson.answer for lesson in course.lessons)
    assert (len(course.lessons) == 300) == bool(few.spendable_stats())


def test_drawing_ends_when_nothing_that_is_drawn_will_do(realm, setting, monkeypatch):
    monkeypatch.setattr(Phrasebook, "keep", lambda *_: None)
    monkeypatch.setattr(Syllabus, "_suits", lambda *_: False)
    course, _ = course_of(realm.tools, setting, 10, 2)
    assert not course.exam and not course.lessons


def test_drawing_up_the_exam_can_be_cancelled(realm, setting, monkeypatch):
    monkeypatch.setattr(Phrasebook, "keep", lambda *_: None)
    monkeypatch.setattr(Examiner, "rule_of", lambda *_: pytest.fail("It went on trying."))
    (cancel := threading.Event()).set()
    with closing(Syllabus(realm.tools, ASSETS, setting)) as syllabus, pytest.raises(Cancelled):
        syllabus.course(cancel=cancel)


def test_a_released_world_takes_verdicts_and_has_a_course(tmp_path):
    folder = released_world(tmp_path)
    with Realm(Options(folder, model="none")) as realm:
        made = realm.tools.made_at()
        realm.tools.record_verdict("wished", True)
    with Realm(Options(folder, model="none")) as realm:
        course, learned = course_of(realm.tools, Setting.of(realm.world), 100, 2)
        assert realm.tools.made_at() == made and "wished" in learned
        assert "wishes that players kept" in course.origins
