"""Making a request safe to send: a prompt that fits the context, and a schema that cannot crash a runner."""

import re
from typing import Any

from ttc_lib.errors import ModelError

Message = dict[str, str]

# Errs on the high side for English and code, and counts each digit, as small models do.
_PIECE = re.compile(r"[A-Za-z]{1,7}| {2,}|[^ ]")
_TEMPLATE_TOKENS = 6
_LARGEST_REPEAT = 500
_COUNTS = ("minLength", "maxLength", "minItems", "maxItems")


class PromptTooLong(ModelError):
    """The prompt and the reply do not fit the model's context together."""


def estimate_tokens(text: str) -> int:
    return _PIECE.subn("", text)[1] + (len(text.encode()) - len(text)) // 2


def as_plain_text(content: str) -> str:
    """Text that no tokenizer takes for a marker of its chat template, and that UTF-8 can hold."""
    return re.sub(r"<\|(\w+)\|>", r"< |\1| >", content.encode(errors="replace").decode())


def fitted(messages: list[Message], budget: int) -> list[Message]:
    """The messages, less as many of the oldest exchanges as it takes to fit `budget` tokens."""
    while (size := sum(estimate_tokens(m["content"]) + _TEMPLATE_TOKENS for m in messages)) > budget:
        if (shorter := without_oldest(messages)) is None:
            raise PromptTooLong(
                f"The prompt has about {size} tokens, and the model has room for {max(budget, 0)}. "
                "Shorten it, or lower max_tokens."
            )
        messages = shorter
    return messages


def without_oldest(messages: list[Message]) -> list[Message] | None:
    """The system prompt and the last question always stay."""
    questions = [index for index, message in enumerate(messages) if message["role"] == "user"]
    return messages[: questions[0]] + messages[questions[1] :] if len(questions) > 1 else None


def for_grammar(schema: Any) -> Any:
    """The schema without the keywords that crash llama.cpp's grammars. Replies still meet the whole."""
    if isinstance(schema, list):
        return [for_grammar(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {}
    for key, value in schema.items():
        if key in ("properties", "$defs"):
            kept[key] = {name: for_grammar(entry) for name, entry in value.items()}
        elif key in ("enum", "const", "default"):
            kept[key] = value
        elif not (key in ("pattern", "format") or (key in _COUNTS and value > _LARGEST_REPEAT)):
            kept[key] = for_grammar(value)
    return kept
