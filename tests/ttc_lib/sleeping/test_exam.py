"""Exams that go wrong. Training and the runner are stood in for, so this proves no learning."""

import threading
from types import SimpleNamespace

import pytest

from ttc_lib import BadReply, BuiltinModel, Cancelled, Course, Lesson, ModelError, Question, sleep
from ttc_lib.models.fitting import PromptTooLong
from ttc_lib.sleeping import exam, night
from ttc_lib.sleeping.shelf import shelf
from ttc_lib.store import NotStored

OLD = "builtin:old.gguf"


@pytest.fixture
def trained(monkeypatch):
    """The file of each training."""
    files = []

    def train(weights, course, file, **_):
        files.append(file)
        file.write_text(course.lessons[0].answer)
        return [2.0, 1.0]

    monkeypatch.setattr(night, "train", train)
    monkeypatch.setattr(night, "plan_sleep", lambda *_, **__: SimpleNamespace(weights="some/weights"))
    monkeypatch.setattr(BuiltinModel, "load", lambda _: None)
    monkeypatch.setattr(exam, "PAUSES", (0, 0))
    return files


def course_of(old, new, taught="b"):
    """Each model's results in turn. The last is repeated, and an error is raised."""

    def passes(model, _):
        results = old if model.spec == OLD else new
        if isinstance(result := results.pop(0) if results[1:] else results[0], Exception):
            raise result
        return result

    return Course("p", [Lesson("a", taught)], [Question("c", passes)])


def models_kept():
    return [file.read_text() for file in shelf().rglob("*.gguf")]


@pytest.mark.parametrize("mishap", [ModelError("It stopped."), NotStored("The disk is full.")])
def test_a_passing_mishap_neither_ends_the_sleep_nor_counts_against_a_model(trained, mishap):
    report = sleep(OLD, course_of([mishap, mishap, True], [mishap, True]))
    assert (report.adopted, report.old_score, report.new_score) == (False, 1, 1) and not models_kept()


@pytest.mark.parametrize("fault", [BadReply("Cut off."), PromptTooLong("Too long.")])
def test_a_question_that_is_beyond_a_model_is_failed_at_the_first_try(trained, fault):
    report = sleep(OLD, course_of([fault, True], [True]))
    assert (report.adopted, report.old_score) == (True, 0)


@pytest.mark.parametrize(("taught", "trainings"), [("b", 1), ("other", 2)])
def test_when_no_exam_can_be_held_the_same_lessons_are_not_trained_on_again(trained, taught, trainings):
    with pytest.raises(ModelError, match=r"Ollama has gone\. The training is not lost"):
        sleep(OLD, course_of([ModelError("Ollama has gone.")], [True]))
    report = sleep(OLD, course_of([False], [True], taught))
    assert report.adopted and report.losses == (2.0, 1.0)
    assert len(trained) == trainings and models_kept() == [taught]


def test_a_cancel_does_not_wait_for_the_next_try(trained, monkeypatch):
    cancel = threading.Event()
    monkeypatch.setattr(exam, "PAUSES", (600,))
    monkeypatch.setattr(exam.log, "warning", lambda *_: cancel.set())
    with pytest.raises(Cancelled):
        sleep(OLD, course_of([ModelError("It stopped.")], [True]), cancel=cancel)
    assert not models_kept()
