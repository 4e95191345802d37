import subprocess
import sys

import ttc_lib

HEAVY = ["game", "pygame", "chromadb", "numpy", "onnxruntime", "openai", "ollama", "huggingface_hub", "torch"]


def test_opening_a_library_and_running_a_tool_loads_nothing_heavy(tmp_path):
    program = f"""
import sys
from ttc_lib import ToolManager
tools = ToolManager({str(tmp_path)!r}, model="ollama:any")
tools.add_tool("def one() -> int:\\n    return 1")
assert tools.execute_tool("one") == "1"
print([name for name in {HEAVY} if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")
    assert [file.name for file in tmp_path.iterdir()] == ["tools.sqlite"]
    with ttc_lib.ToolManager(tmp_path) as tools:
        assert tools.usage()["one"].calls == 1, "the log is written even though the program never closed it"


def test_every_exported_name_exists():
    assert all(getattr(ttc_lib, name) for name in dir(ttc_lib))
