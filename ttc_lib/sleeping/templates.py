"""A model's chat template: applied to lessons as a runner applies it, and put into Ollama's language."""

import json
import re
from typing import Any

from ttc_lib.errors import CannotSleep
from ttc_lib.models.fitting import Message
from ttc_lib.sleeping.packing import Tokens

_MARK = "\ue000"  # stands for a message's text, and is in no template
_GO = """{{ $last := "" }}{{ range .Messages }}\
{{ if eq .Role "assistant" }}{{ ASSISTANT }}{{ else if eq $last "system" }}{{ AFTER_SYSTEM }}\
{{ else if $last }}{{ USER }}{{ else if eq .Role "system" }}{{ SYSTEM }}{{ else }}{{ FIRST_USER }}{{ end }}\
{{ .Content }}{{ $last = .Role }}{{ end }}{{ if ne $last "assistant" }}{{ ASSISTANT }}{{ end }}"""


class Template:
    """`tokenizer` is that of transformers."""

    def __init__(self, tokenizer: Any) -> None:
        if not tokenizer.chat_template:
            raise CannotSleep("These weights have no chat template. Use the model's instruct version.")
        self._tokenizer = tokenizer
        self._start: list[int] = tokenizer.encode("")[:1] if tokenizer.bos_token else []
        self._ends = set(tokenizer.added_tokens_decoder)

    def tokens(self, chat: list[Message]) -> Tokens:
        """The prompt as it is served, the answer, and the token that ends it."""
        prompt, whole = self._text(chat[:-1]), self._text(chat).rstrip()
        asked, ids = self._ids(prompt), self._ids(whole)
        if ids[: len(asked)] != asked:  # a served model cannot join its first letters to the prompt's last
            ids = asked + self._ids(whole.removeprefix(prompt))
        if len(ids) == len(asked) or ids[-1] not in self._ends:
            ids.append(self._tokenizer.eos_token_id)
        start = [] if asked[:1] == self._start else self._start
        return Tokens(start + ids, len(start + asked))

    def for_ollama(self) -> str:
        """Ollama reads no Jinja, and its own guess at a template may differ from what was trained."""
        system, after_system, assistant, user, _ = self._around("system", "user", "assistant", "user")
        parts = {"SYSTEM": system, "AFTER_SYSTEM": after_system, "ASSISTANT": assistant, "USER": user}
        parts["FIRST_USER"] = self._around("user")[0]
        return re.sub(r"\b[A-Z_]{4,}\b", lambda name: json.dumps(parts[name[0]], ensure_ascii=False), _GO)

    def _around(self, *roles: str) -> list[str]:
        text = self._text([{"role": role, "content": _MARK} for role in roles])
        return text.removeprefix(self._tokenizer.decode(self._start)).split(_MARK)  # the runner adds that

    def _text(self, chat: list[Message]) -> str:
        asking = chat[-1]["role"] == "user"
        return str(self._tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=asking))

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))
