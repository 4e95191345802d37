"""How often the right tool is among the first five, on MetaTool (Yue Huang and others, MIT licence).

python -m bench.library_retrieval retrieval.json

The file holds {"tools": {name: description}, "past": {name: [request]}, "queries": [{"query", "tool"}]}.
"""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from ttc_lib import ToolManager
from ttc_lib.retrieval.embedders import MiniLM


def identifier(name: str) -> str:
    return re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)


def report(method: str, rankings: list[list[str]], data: dict[str, Any]) -> None:
    wanted = [identifier(query["tool"]) for query in data["queries"]]
    first, five = (np.mean([n in r[:k] for n, r in zip(wanted, rankings, strict=True)]) for k in (1, 5))
    print(f"{method:<52} first {first:.1%}   in the top five {five:.1%}")


def embedding_alone(data: dict[str, Any]) -> list[list[str]]:
    """The baseline: the cosine of `name: description`, by exact search."""
    embedder, names = MiniLM(), [identifier(name) for name in data["tools"]]
    tools = np.asarray(embedder.embed([f"{name}: {text}" for name, text in data["tools"].items()]))
    queries = np.asarray(embedder.embed([query["query"] for query in data["queries"]]))
    scores = queries @ (tools / np.linalg.norm(tools, axis=1, keepdims=True)).T
    return [[names[index] for index in np.argsort(-row)[:5]] for row in scores]


def offered(tools: ToolManager, data: dict[str, Any]) -> list[list[str]]:
    return [[tool.name for tool in tools.get_available_tools(q["query"], k=5)[1:]] for q in data["queries"]]


def main(path: str) -> None:
    data = json.loads(Path(path).read_bytes())
    report("embedding of name and description alone", embedding_alone(data), data)
    for embedder in ("minilm", "none"):
        with tempfile.TemporaryDirectory() as folder, ToolManager(folder, embedder=embedder) as tools:
            for name, description in data["tools"].items():
                tools.add_tool(f"def {identifier(name)}() -> str:\n    return ''", description)
            cold = offered(tools, data)
            report(f"{tools.retrieval}, cold", cold, data)
            for name, requests in data["past"].items():
                for request in requests:
                    tools.execute_tool(identifier(name), context=request)
            report(f"{tools.retrieval}, after past requests", offered(tools, data), data)


if __name__ == "__main__":
    main(sys.argv[1])
