"""Everything that ttc_lib raises is a ToolError."""

from collections.abc import Sequence


class ToolError(Exception):
    """A tool could not be made, found, stored or run. The message says why."""


class ToolTimeout(ToolError):
    """A call was stopped because it used up its time."""


class InputRefused(ToolError):
    """The tool raised ValueError, which is how Python turns down an input."""


class UnknownTool(ToolError):
    """No tool has this name; `suggestions` holds the names that come nearest."""

    def __init__(self, name: str, suggestions: Sequence[str] = ()) -> None:
        advice = f"Did you mean {', '.join(suggestions)}?" if suggestions else "Create it first."
        super().__init__(f"There is no tool named {name[:80]!r}. {advice}")
        self.name = name
        self.suggestions = tuple(suggestions)


class Closed(ToolError):
    def __init__(self) -> None:
        super().__init__("This tool library is closed. Open it again.")


class ModelError(ToolError):
    """A model could not be reached, or gave no usable answer."""


class BadReply(ModelError):
    """The model works, but this answer is cut off or malformed. Asking again may help."""

    def __init__(self, message: str, text: str = "") -> None:
        super().__init__(message)
        self.text = text


class OffSchema(BadReply):
    """The answer is whole, but it is not the JSON that was asked for."""


class CannotSleep(ModelError):
    """This model cannot be trained here. With `missing_extra`, that is for want of the `sleep` extra."""

    def __init__(self, message: str, missing_extra: bool = False) -> None:
        super().__init__(message)
        self.missing_extra = missing_extra


class Cancelled(ToolError):
    """The caller set its `cancel` event."""


def is_the_answers_fault(error: ToolError) -> bool:
    """Whether a model's answer was turned down, rather than that none could be had."""
    return isinstance(error, BadReply) or not isinstance(error, Cancelled | ModelError)
