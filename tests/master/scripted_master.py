"""A scripted model that answers the forge's questions. It proves plumbing, never quality."""

from contextlib import contextmanager

from tests.scripted_model import ScriptedModel

MODEL = "openai:scripted"
TRIGGERS = "while I hold it", "each time I am hurt", "every few seconds"


def code(body, parameters=", target: Entity"):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    heading = f"def wished(world: World, user: Entity{parameters}) -> str:"
    return f"```python\n{heading}\n{lines}    return 'Done.'\n```"


@contextmanager
def scripted_master(monkeypatch, does, attempts):
    """`attempts` are the replies to requests for code; the last is repeated. A callable one is called.

    `does` is what the model claims of every wish, in the phrases of assets/prompts/steps.toml.
    """
    attempts = list(attempts)

    def answer(request):
        if shape := request.get("response_format"):
            asked = shape["json_schema"]["schema"]["properties"]
            if "does" in asked:
                return {"does": [each for each in does if each not in TRIGGERS]}
            if "works" in asked:
                return {"works": next((each for each in does if each in TRIGGERS), "on use")}
            return {"emoji": "🧲", "name": "Lodestone"}
        reply = attempts.pop(0) if len(attempts) > 1 else attempts[0]
        return reply() if callable(reply) else reply

    with ScriptedModel(answer) as server:
        monkeypatch.setenv("OPENAI_API_BASE", server.url)
        yield server
