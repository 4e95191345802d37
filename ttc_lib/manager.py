"""The library's front door."""

from pathlib import Path

from ttc_lib.host_api import HostApi
from ttc_lib.library import Library


class ToolManager(Library):
    def __init__(
        self,
        folder: str | Path,
        model: object = None,
        *,
        api: HostApi | None = None,
        embedder: object = "auto",
        index_dir: str | Path | None = None,
        seconds: float = 2.0,
        memory: int = 64 << 20,
    ) -> None:
        super().__init__(folder, api, seconds, memory)
        self.model = model
