"""The arithmetic of training and converting, against stock transformers and peft."""

import pytest

from ttc_lib import BuiltinModel, Course, Lesson
from ttc_lib.sleeping.packing import Row
from ttc_lib.sleeping.templates import Template

pytestmark = pytest.mark.slow
COURSE = Course("Be brief.", [Lesson("the river", "yes, 12 no's"), Lesson("the user", "\n\n  no")])


@pytest.fixture(scope="module")
def template(tiny_qwen):
    from transformers import AutoTokenizer

    return Template(AutoTokenizer.from_pretrained(tiny_qwen))


def loss_of(model, lessons):
    import torch

    losses = [
        torch.nn.functional.cross_entropy(
            model(torch.tensor([ids])).logits[0, start - 1 : -1], torch.tensor(ids[start:]), reduction="none"
        )
        for ids, start in lessons
    ]
    return torch.cat(losses)


@pytest.mark.parametrize("device", ["cpu", "cpu:0"], ids=["own attention", "the attention of a GPU"])
def test_a_packed_row_gives_the_loss_and_gradients_of_its_lessons_one_by_one(tiny_qwen, template, device):
    import torch
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForCausalLM

    from ttc_lib.sleeping.torch_side.pupil import RANK, Pupil

    lessons, row = [template.tokens(chat) for chat in COURSE.chats()], Row()
    assert all(row.add(lesson, 100) for lesson in lessons)
    pupil = Pupil(tiny_qwen, device, torch.float32)
    pupil.learn(row, 0.01)  # half of each adapter starts at zero
    stock = AutoModelForCausalLM.from_pretrained(tiny_qwen)
    get_peft_model(stock, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear"))
    stock.load_state_dict(pupil.model.state_dict())
    (loss := loss_of(stock, lessons).mean()).backward()
    assert pupil.study(row) == pytest.approx(loss.item(), rel=1e-4)
    for name, weight in stock.named_parameters():
        torch.testing.assert_close(pupil.model.get_parameter(name).grad, weight.grad, atol=1e-5, rtol=1e-3)


def test_the_runner_reads_a_converted_qwen2_as_transformers_does(tiny_qwen, template):
    from transformers import AutoModelForCausalLM

    stock = AutoModelForCausalLM.from_pretrained(tiny_qwen)
    with BuiltinModel(str(tiny_qwen), threads=1) as model:
        for chat in COURSE.chats():
            lesson = template.tokens(chat)
            reply = model.chat(chat[:2], dictated=chat[2]["content"])
            assert (reply.prompt_tokens, reply.reply_tokens) == (lesson.start, len(lesson.ids) - lesson.start)
            before_the_end = loss_of(stock, [lesson])[:-1].sum().item()
            assert -reply.likelihood == pytest.approx(before_the_end, abs=0.15)
