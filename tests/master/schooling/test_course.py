import json
import re
import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random

import pytest

from game.host.paths import ASSETS
from game.master.forge import taught
from game.master.forge.forge import Forge, Order
from game.master.proving import Setting
from game.master.schooling.course import Syllabus, news
from game.master.schooling.exam import Examiner
from game.master.schooling.phrasebook import Phrasebook, Worded
from game.master.schooling.rewording import Rewording
from tests.master.scripted_master import MODEL, scripted_master
from ttc_lib import Cancelled, ModelError, open_model

RASH = "a nettle that hurts my target for 7 and tickles their mana away"
RASH_CODE = 'target["hp"] -= 7\ntarget["mana"] //= 2'


@pytest.fixture
def syllabus(realm, setting):
    with closing(Syllabus(realm.tools, ASSETS, setting)) as opened:
        yield opened


@pytest.fixture
def examiner(realm, setting):
    with closing(Examiner(realm.tools, ASSETS, setting)) as opened:
        yield opened


@pytest.fixture
def book(setting):
    return Phrasebook(ASSETS / "lessons", setting)


@pytest.fixture
def slept(monkeypatch):
    """A scripted model that has slept, and gives these answers. The first is asked for its trigger."""
    with ExitStack() as opened:

        def model(*answers):
            model.server = opened.enter_context(scripted_master(monkeypatch, [], answers))
            made = opened.enter_context(open_model(MODEL))
            monkeypatch.setattr(type(made), "taught", taught.PROMPT)
            return made

        yield model


def wish(realm, model, words):
    realm.tools.model = model
    with closing(Forge(realm.tools, ASSETS)) as forge:
        return forge.grant(Order(words, Setting.of(realm.world), threading.Event()))


def test_every_deed_and_what_is_drawn_from_them_passes_its_trials(book, examiner, realm):
    count = len(book.deeds)
    book.keep(lambda power, worded: power in realm.tools and bool(examiner.rule_of(worded)))
    assert len(book.deeds) == count
    random = Random(7)
    assert all(examiner.rule_of(book.draw(random)).deeds for _ in range(80))


def test_a_drawn_wish_is_plain_words_and_its_code_has_the_numbers_that_it_names(book):
    random = Random(8)
    for worded in (book.draw(random) for _ in range(3000)):
        assert not re.search(r"[$^|()]|[a-z]%|  ", worded.wish) and "$" not in worded.code
        named = set(re.findall(r"\b\d+\b(?!%| percent)", worded.wish)) - {"1"}
        assert named <= set(re.findall(r"\d+", worded.code)), worded


def test_no_lesson_says_what_the_exam_asks(syllabus):
    course = syllabus.course(3000, 24)
    assert (len(course.lessons), len(course.exam)) == (3000, 24)
    assert not {lesson.request for lesson in course.lessons} & {each.request for each in course.exam}


def test_a_kept_wish_is_taught_in_many_wordings_and_one_turned_down_is_not(realm, syllabus, slept):
    kept = wish(realm, slept(RASH_CODE), RASH).tool
    refused = wish(realm, slept('user["gold"] = 77'), "a lucky number").tool
    realm.tools.record_verdict(kept.name, True)
    realm.tools.record_verdict(refused.name, False)
    assert (news(realm.tools, 0), news(realm.tools, 1e12)) == (1, 0)
    lessons = syllabus.course(400, 4).lessons
    nettles = [lesson for lesson in lessons if "nettle" in lesson.request]
    assert syllabus.taught == [kept.name] and not any("77" in lesson.answer for lesson in lessons)
    assert (RASH, RASH_CODE, "wishes that players kept") in [tuple(vars(each).values()) for each in nettles]
    assert len({lesson.request for lesson in nettles}) > 8
    assert any("that" not in lesson.request for lesson in nettles)
    for lesson in nettles:
        named = re.search(r"for (\d+)", lesson.request)
        assert lesson.answer == RASH_CODE.replace("7", named[1] if named else "7")


def test_a_charm_is_taught_with_its_trigger(realm, syllabus, slept):
    answer = '# works each time I am hurt\nuser["gold"] += 3'
    forged = wish(realm, slept(answer), "a swear jar")
    assert forged.when.trigger == "falls" and "works" not in forged.tool.source
    assert {each.answer for each in syllabus.course(100, 0).lessons if "swear jar" in each.request} == {
        answer
    }


def test_a_model_that_has_slept_is_asked_just_as_its_exported_lessons_ask(realm, syllabus, slept, tmp_path):
    wish(realm, slept(RASH_CODE), RASH)
    lines = syllabus.course(40, 0).export(tmp_path / "lessons.jsonl").read_text().splitlines()
    chat = next(chat for line in lines if (chat := json.loads(line)["messages"])[1]["content"] == RASH)
    asked = [request["messages"] for request in slept.server.requests if "response_format" not in request]
    assert asked == [chat[:2]] * 3  # its trigger, its answer, and one that bears that out


def test_a_world_without_a_stat_or_a_power_is_not_taught_it(realm, setting):
    realm.tools.delete_tool("summon")
    bare = replace(setting, stats={name: stat for name, stat in setting.stats.items() if "mana" not in name})
    with closing(Syllabus(realm.tools, ASSETS, bare)) as syllabus:
        drawn = [each.answer for each in syllabus.course(1500, 0).lessons if "variations" in each.origin]
    assert not any('mana"' in answer or 'kind="soul"' in answer for answer in drawn)


def test_drawing_up_a_course_can_be_cancelled(syllabus):
    (cancel := threading.Event()).set()
    with pytest.raises(Cancelled):
        syllabus.course(cancel=cancel)


def test_rewording_leaves_a_verb_alone_where_it_may_mean_something_else(book):
    original = Worded("a hat for when I am hit", 'user["hp"] += 1')
    assert all("when I am hit" in Rewording(book).of(original, Random(seed)).wish for seed in range(30))


@pytest.mark.parametrize(
    ("answer", "exact", "passes"),
    [
        ('target["hp"] = target["hp"] - 7', True, True),
        ('target["hp"] -= 9', False, True),
        ('target["hp"] -= 9', True, False),
        ('user["hp"] -= 7', False, False),
        ('# works every few seconds\ntarget["hp"] -= 7', False, False),
        ("world.explode(target)", False, False),
    ],
)
def test_the_exam_goes_by_what_the_trials_show(examiner, realm, slept, answer, exact, passes):
    question = Worded("a pin that pricks for 7", 'target["hp"] -= 7', exact=exact)
    assert examiner.passes(question, slept(answer), threading.Event()) is passes
    assert not realm.tools.list_tools(["wished"])


def test_a_model_that_cannot_be_reached_does_not_merely_fail_the_exam(examiner):
    with pytest.raises(ModelError), open_model("builtin:/no/such.gguf") as model:
        examiner.passes(Worded("a pin", 'target["hp"] -= 7'), model, threading.Event())


def test_an_answer_that_breaks_the_forge_fails_one_question_and_not_the_sleep(examiner, slept, monkeypatch):
    monkeypatch.setattr(Forge, "grant", lambda *_: 1 / 0)
    assert not examiner.passes(Worded("a pin", 'target["hp"] -= 7'), slept("pass"), threading.Event())
