"""The whole of training: from lessons and weights to a GGUF file."""

import math
import random
import time
from multiprocessing.connection import Connection

import torch
from transformers import AutoTokenizer

from ttc_lib.errors import CannotSleep, ModelError
from ttc_lib.models.convert import convert
from ttc_lib.models.metadata import ORIGIN, TAUGHT, TEMPLATE
from ttc_lib.sleeping.jobs import Job
from ttc_lib.sleeping.packing import Row, packed
from ttc_lib.sleeping.records import Progress
from ttc_lib.sleeping.schedule import LONGEST_LESSON, ROW_TOKENS, Schedule, passes
from ttc_lib.sleeping.templates import Template
from ttc_lib.sleeping.torch_side.hardware import prepared
from ttc_lib.sleeping.torch_side.pupil import Pupil


def learn(pipe: Connection, job: Job) -> None:
    torch.manual_seed(0)
    device, dtype, _ = prepared(job.threads)
    template = Template(AutoTokenizer.from_pretrained(job.folder))
    rows = _rows(job, template)
    pupil = Pupil(job.folder, device, dtype)
    pipe.send(Progress("training", 0, len(rows)))
    schedule = Schedule(len(rows), job.seconds, pupil.model.config.hidden_size, time.monotonic)
    for row in rows:
        if not math.isfinite(loss := pupil.learn(row, schedule.rate)):
            raise ModelError("Training went astray: its loss is not a number. Check the weights.")
        schedule.step()
        pipe.send(Progress("training", schedule.done, schedule.total, loss, schedule.seconds_left))
        if schedule.done == schedule.total:
            break
    metadata = {TAUGHT: job.course.prompt, ORIGIN: job.origin, TEMPLATE: template.for_ollama()}
    convert(job.folder, job.target, lambda *step: pipe.send(Progress(*step)), pupil.merged, metadata)


def _rows(job: Job, template: Template) -> list[Row]:
    lessons = [
        tokens for chat in job.course.chats() if len((tokens := template.tokens(chat)).ids) <= LONGEST_LESSON
    ]
    if not lessons:
        raise CannotSleep(f"Every lesson is longer than {LONGEST_LESSON:,} tokens. Shorten the prompt.")
    chance = random.Random(0)
    rows = list(packed(lessons, ROW_TOKENS, chance))
    return rows + [row for _ in range(passes(len(rows)) - 1) for row in packed(lessons, ROW_TOKENS, chance)]
