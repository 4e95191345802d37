import os
from pathlib import Path

from game.engine.api import reference

PAGE = Path(__file__).parents[2] / "docs" / "api.md"
MARK = "<!-- The rest is generated: REWRITE_DOCS=1 ./run.sh test -k reference -->\n\n"


def test_the_reference_in_the_docs_is_the_one_that_the_api_generates():
    introduction, _, listed = PAGE.read_text(encoding="utf-8").partition(MARK)
    if os.environ.get("REWRITE_DOCS"):
        PAGE.write_text(introduction + MARK + (listed := reference.markdown()), encoding="utf-8")
    assert listed == reference.markdown()
