"""What Python 3.11 itself gets wrong when two threads do it at once."""

import gc
import subprocess
import sys

from ttc_lib.syntax import tree_of


def test_a_tool_is_added_while_another_thread_first_reads_pythons_settings(tmp_path):
    program = f"""
import sysconfig, threading
from ttc_lib import ToolManager

begun, added, read = threading.Event(), threading.Event(), sysconfig._getuserbase

def slowly():
    begun.set()
    added.wait(5)
    return read()

sysconfig._getuserbase = slowly
threading.Thread(target=lambda: (sysconfig.get_config_vars(), begun.set())).start()
begun.wait()
with ToolManager({str(tmp_path)!r}) as tools:
    tools.add_tool("def one() -> int:\\n    return 1")
added.set()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_source_is_parsed_though_other_source_is_parsed_in_the_middle_of_it():
    def interrupt(phase, info):
        """A collection is where another thread gets its turn."""
        if not interrupted:
            interrupted.append(tree_of("other = 1"))

    tree_of("pass")
    gc.collect()
    interrupted = []
    gc.callbacks.append(interrupt)
    try:
        module = tree_of("value = [1, 2]\n" * 2000)
    finally:
        gc.callbacks.remove(interrupt)
    assert len(module.body) == 2000 and interrupted
