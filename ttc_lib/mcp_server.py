"""A library as an MCP server on standard input and output: `python -m ttc_lib.mcp_server FOLDER`."""

import argparse
import asyncio
import sys
from typing import Any

from ttc_lib.arguments import ArgumentChecker, heading
from ttc_lib.errors import ToolError
from ttc_lib.manager import ToolManager
from ttc_lib.tool import TOOL_CREATION, Tool

try:
    from mcp import types
    from mcp.server import NotificationOptions, Server, ServerRequestContext
    from mcp.server.stdio import stdio_server
    from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
except ImportError as error:
    raise ImportError(
        'Serving over MCP needs its extra. In the project folder, run: pip install ".[mcp]"'
    ) from error

PAGE = 200
FIND_TOOLS = Tool(
    name="find-tools",  # no stored tool can have a hyphen in its name
    version=1,
    source="",
    description="Find the tools that suit a request, among all that the library holds.",
    parameters={"type": "object", "properties": {"request": {"type": "string"}}, "required": ["request"]},
)
ADD_TOOL = Tool(
    name="add-tool",
    version=1,
    source="",
    description="Add a tool of your own: a Python function with annotations, a docstring and no I/O.",
    parameters={"type": "object", "properties": {"source": {"type": "string"}}, "required": ["source"]},
)


def make_server(tools: ToolManager) -> Server[Any]:
    """A server of the official SDK, for any of its transports."""
    changes = InMemorySubscriptionBus()

    async def list_tools(
        _: ServerRequestContext[Any], params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return await asyncio.to_thread(_page, tools, params.cursor if params else None)

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            text = await asyncio.to_thread(_call, tools, params.name, params.arguments or {})
        except ToolError as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        if params.name in (TOOL_CREATION.name, ADD_TOOL.name):
            await changes.publish(ToolsListChanged())
            await context.session.send_tool_list_changed()  # for clients older than subscriptions
        return types.CallToolResult(content=[types.TextContent(text=text)])

    return Server(
        "ttc_lib",
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_subscriptions_listen=ListenHandler(changes),
    )


def _page(tools: ToolManager, after: str | None) -> types.ListToolsResult:
    names = [tool.name for tool in tools.list_tools() if tool.name > (after or "")]
    offered = [] if after else [*([TOOL_CREATION] if tools.model else []), ADD_TOOL, FIND_TOOLS]
    offered += tools.offerable(names[:PAGE])
    listed = [types.Tool(name=t.name, description=t.description, input_schema=t.parameters) for t in offered]
    return types.ListToolsResult(tools=listed, next_cursor=names[PAGE - 1] if len(names) > PAGE else None)


def _call(tools: ToolManager, name: str, arguments: dict[str, Any]) -> str:
    if name == FIND_TOOLS.name:
        found = tools.get_available_tools(ArgumentChecker(FIND_TOOLS).checked(arguments)["request"])[1:]
        return "\n".join(f"{heading(tool)}: {tool.description}" for tool in found) or "The library is empty."
    if name == ADD_TOOL.name:
        tool = tools.vet(ArgumentChecker(ADD_TOOL).checked(arguments)["source"])
        if tool.name in tools:
            raise ToolError(f"The tool {tool.name} exists already. Call it, or choose another name.")
        return f"The tool {heading(tools.add_tool(tool.source))} is ready."
    return tools.execute_tool(name, arguments)


async def serve(tools: ToolManager) -> None:
    server = make_server(tools)
    async with stdio_server() as (reading, writing):
        await server.run(
            reading, writing, server.create_initialization_options(NotificationOptions(tools_changed=True))
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ttc_lib.mcp_server", description=__doc__)
    parser.add_argument("folder", help="the library's folder")
    parser.add_argument("--model", default="none", help="the model that tool_creation writes with")
    parser.add_argument("--embedder", default="auto")
    options = parser.parse_args()
    try:
        with ToolManager(options.folder, options.model, embedder=options.embedder) as tools:
            asyncio.run(serve(tools))
    except ToolError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
