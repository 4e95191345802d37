import asyncio
import sys

from mcp import Client, StdioServerParameters

from tests.scripted_model import ScriptedModel
from ttc_lib import mcp_server

NEGATE = 'def negate(n: int) -> int:\n    """Change the sign of a number."""\n    return -n'


async def text_of(client, name, **arguments):
    result = await client.call_tool(name, arguments)
    return result.is_error, result.content[0].text


def test_the_sdks_client_creates_finds_and_calls_a_tool_over_stdio(tmp_path):
    async def use(url):
        arguments = ["-m", "ttc_lib.mcp_server", str(tmp_path), "--model", "openai:any", "--embedder", "none"]
        server = StdioServerParameters(command=sys.executable, args=arguments, env={"OPENAI_API_BASE": url})
        async with Client(server) as client:
            assert (await client.list_tools()).tools[0].name == "tool_creation"
            await text_of(client, "tool_creation", new_tool_name="negate", new_tool_description="Flip a sign")
            assert (await client.list_tools()).tools[-1].input_schema["required"] == ["n"]
            assert await text_of(client, "negate", n=3) == (False, "-3")
            assert await text_of(client, "find-tools", request="sign") == (
                False,
                "negate(n: integer): Flip a sign",
            )

    with ScriptedModel([NEGATE, "```python\nassert negate(1) == -1\nassert negate(-2) == 2\n```"]) as model:
        asyncio.run(use(model.url))


def test_a_client_adds_its_own_tool_hears_of_it_and_gets_errors_as_results(tools):
    async def use():
        async with Client(mcp_server.make_server(tools)) as client:
            async with client.listen(tools_list_changed=True) as changes:
                assert await text_of(client, "add-tool", source=NEGATE) == (
                    False,
                    "The tool negate(n: integer) is ready.",
                )
                assert await anext(aiter(changes))
            for name, arguments, problem in [
                ("add-tool", {"source": NEGATE}, "exists already"),
                ("add-tool", {"source": "import os"}, "cannot import"),
                ("negate", {"n": "x"}, "integer"),
                ("negated", {}, "Did you mean negate"),
            ]:
                failed, text = await text_of(client, name, **arguments)
                assert failed and problem in text

    asyncio.run(use())


def test_a_large_library_is_listed_in_pages(tools, monkeypatch):
    monkeypatch.setattr(mcp_server, "PAGE", 2)
    for name in "abc":
        tools.add_tool(f"def {name}(): return 1")

    async def pages():
        async with Client(mcp_server.make_server(tools)) as client:
            first = await client.list_tools()
            return first, await client.list_tools(cursor=first.next_cursor)

    first, second = asyncio.run(pages())
    assert [tool.name for tool in first.tools + second.tools] == ["add-tool", "find-tools", "a", "b", "c"]
    assert second.next_cursor is None
