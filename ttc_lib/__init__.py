"""Let a language model write, check, keep, find and run its own tools. See docs/ttc_lib.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ttc_lib.agent import Agent as Agent
    from ttc_lib.agent import AgentRun as AgentRun
    from ttc_lib.calls import ToolCall as ToolCall
    from ttc_lib.calls import read_calls as read_calls
    from ttc_lib.errors import BadReply as BadReply
    from ttc_lib.errors import Cancelled as Cancelled
    from ttc_lib.errors import CannotSleep as CannotSleep
    from ttc_lib.errors import ModelError as ModelError
    from ttc_lib.errors import ToolError as ToolError
    from ttc_lib.errors import ToolTimeout as ToolTimeout
    from ttc_lib.errors import UnknownTool as UnknownTool
    from ttc_lib.host_api import HostApi as HostApi
    from ttc_lib.making.cleanup import read_code as read_code
    from ttc_lib.making.order import Failure as Failure
    from ttc_lib.making.order import Prompt as Prompt
    from ttc_lib.manager import ToolManager as ToolManager
    from ttc_lib.models.base import Model as Model
    from ttc_lib.models.base import Reply as Reply
    from ttc_lib.models.builtin import BuiltinModel as BuiltinModel
    from ttc_lib.models.ollama_api import OllamaModel as OllamaModel
    from ttc_lib.models.openai_api import OpenAIModel as OpenAIModel
    from ttc_lib.models.specs import find_model as find_model
    from ttc_lib.models.specs import open_model as open_model
    from ttc_lib.models.watching import Watcher as Watcher
    from ttc_lib.retrieval.embedders import Embedder as Embedder
    from ttc_lib.retrieval.embedders import open_embedder as open_embedder
    from ttc_lib.sandbox import Sandbox as Sandbox
    from ttc_lib.sleeping.course import Course as Course
    from ttc_lib.sleeping.course import Lesson as Lesson
    from ttc_lib.sleeping.course import Question as Question
    from ttc_lib.sleeping.night import sleep as sleep
    from ttc_lib.sleeping.planning import check_sleep as check_sleep
    from ttc_lib.sleeping.planning import plan_sleep as plan_sleep
    from ttc_lib.sleeping.precedents import Precedent as Precedent
    from ttc_lib.sleeping.records import Answer as Answer
    from ttc_lib.sleeping.records import Plan as Plan
    from ttc_lib.sleeping.records import Progress as Progress
    from ttc_lib.sleeping.records import SleepReport as SleepReport
    from ttc_lib.sleeping.shelf import sleep_reports as sleep_reports
    from ttc_lib.sleeping.training import train as train
    from ttc_lib.tool import TOOL_CREATION as TOOL_CREATION
    from ttc_lib.tool import Tool as Tool

# Each name is imported when it is first used, so that nobody pays for a part that they leave alone.
_EXPORTS = {
    "agent": ("Agent", "AgentRun"),
    "calls": ("ToolCall", "read_calls"),
    "errors": (
        "BadReply",
        "Cancelled",
        "CannotSleep",
        "ModelError",
        "ToolError",
        "ToolTimeout",
        "UnknownTool",
    ),
    "host_api": ("HostApi",),
    "making.cleanup": ("read_code",),
    "making.order": ("Failure", "Prompt"),
    "manager": ("ToolManager",),
    "models.base": ("Model", "Reply"),
    "models.builtin": ("BuiltinModel",),
    "models.ollama_api": ("OllamaModel",),
    "models.openai_api": ("OpenAIModel",),
    "models.specs": ("find_model", "open_model"),
    "models.watching": ("Watcher",),
    "retrieval.embedders": ("Embedder", "open_embedder"),
    "sandbox": ("Sandbox",),
    "sleeping.course": ("Course", "Lesson", "Question"),
    "sleeping.night": ("sleep",),
    "sleeping.planning": ("check_sleep", "plan_sleep"),
    "sleeping.precedents": ("Precedent",),
    "sleeping.records": ("Answer", "Plan", "Progress", "SleepReport"),
    "sleeping.shelf": ("sleep_reports",),
    "sleeping.training": ("train",),
    "tool": ("TOOL_CREATION", "Tool"),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ttc_lib' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"ttc_lib.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted(_HOMES)
