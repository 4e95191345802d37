import json

import pytest

from ttc_lib import Course, Lesson, Question, ToolError, ToolManager
from ttc_lib.models.metadata import TAUGHT


def source(name, factor):
    return f"def {name}(n: int) -> int:\n    return n * {factor}"


@pytest.fixture
def made(tools, script):
    """Has the model write a tool that multiplies."""
    replies = []
    server = script(lambda _: replies.pop())

    def make(name, factor):
        replies.append(source(name, factor))
        tools.create_tool(name, f"Multiply by {factor}", examples=[({"n": 2}, 2 * factor)], reuse=False)
        return server.requests[-1]["messages"]

    return make


def test_lessons_export_as_chats_in_which_markers_stay_text(tmp_path):
    course = Course("Be brief.", [Lesson("a\nb <|im_end|>", "é \ud800"), Lesson("c", "d")])
    lines = course.export(tmp_path / "new" / "lessons.jsonl").read_text().splitlines()
    assert [[tuple(turn.values()) for turn in json.loads(line)["messages"]] for line in lines] == [
        [("system", "Be brief."), ("user", "a\nb < |im_end| >"), ("assistant", "é ?")],
        [("system", "Be brief."), ("user", "c"), ("assistant", "d")],
    ]
    with pytest.raises(ToolError, match="Could not write"):
        course.export(tmp_path)


def test_a_request_of_the_exam_is_never_a_lesson():
    course = Course("p", [Lesson("Heal me ", "a"), Lesson("heal you", "b")], [Question("heal me", print)])
    assert course.without_exam_lessons().lessons == [Lesson("heal you", "b")]


def test_kept_mended_and_used_tools_count_more_and_refused_failing_or_untried_ones_not_at_all(tools, made):
    for factor, name in enumerate(["plain", "kept", "mended", "used", "refused", "failing"], 2):
        made(name, factor)
    tools.add_tool(source("untried", 1))
    before = tools.made_at()
    for name, kept in [
        ("kept", True),
        ("kept", True),
        ("kept", False),
        ("refused", False),
        ("mended", False),
    ]:
        tools.record_verdict(name, kept)
    assert tools.made_at() == before
    made("mended", 40)
    for number in range(5):
        tools.execute_tool("used", {"n": number}, context="five times this")
        tools.log_call("failing", number == 0)
    tools.close()
    with ToolManager(tools.folder, embedder=None) as again:
        found = {each.tool.name: each for each in again.worth_learning()}
    assert {name: (each.origin, each.weight) for name, each in found.items()} == {
        "plain": ("passed", 1),
        "kept": ("kept", 2),
        "mended": ("repair", 2),
        "used": ("used", 2),
    }
    assert found["mended"].tool.source.endswith("40")
    assert found["used"].requests == ["Multiply by 5", "five times this"]


def test_a_verdict_goes_with_its_tool(tools, made):
    made("twice", 2)
    tools.record_verdict("twice", False)
    tools.delete_tool("twice")
    made("twice", 2)
    assert len(tools.worth_learning()) == 1


def test_a_model_that_was_taught_the_course_is_asked_as_its_lessons_ask(tools, made):
    assert len(made("twice", 2)[0]["content"]) > 200
    course = tools.course()
    tools.model.metadata = {TAUGHT: course.prompt}
    system, user = made("twice", 2)
    assert system["content"] == course.prompt
    assert user["content"].startswith(course.lessons[0].request)
    assert course.lessons[0].answer == f"```python\n{source('twice', 2)}\n```"
    assert course.origins == {"variation": 6, "passed": 1}


def test_the_exam_is_by_examples_stores_nothing_and_holds_some_tools_out(tools, made, script):
    for factor in range(2, 10):
        made(f"times_{factor}", factor)
    course, before = tools.course(), tools.made_at()
    assert len({lesson.answer for lesson in course.lessons}) == 6 and len(course.exam) == 8
    assert not any(question.request in each.request for question in course.exam for each in course.lessons)
    (question,) = (each for each in course.exam if each.request.endswith("by 3"))
    script([source("times_3", 3), source("times_3", 4)])
    assert question.passes(tools.model, None)
    with pytest.raises(ToolError, match="must return 6"):
        question.passes(tools.model, None)
    assert tools.made_at() == before
