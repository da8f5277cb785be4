"""The tools inside someone else's LangGraph agent."""

import asyncio

import pytest
from langchain_core.messages import AIMessage
from langchain_core.tools import StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

import citeweave
from citeweave.tools import tool
from citeweave.tools.langchain import as_langchain


@pytest.fixture(scope="module")
def library():
    with citeweave.open("sample") as opened:
        yield opened


def test_results_and_errors_both_go_back_to_the_model(library):
    graph = StateGraph(MessagesState)
    graph.add_node("tools", ToolNode(library.langchain_tools(), handle_tool_errors=False))
    graph.add_edge(START, "tools")
    calls = [
        ("search", {"text": "coral bleaching", "top": "2"}),
        ("library_info", {}),
        ("citing", {"papr": "Quillglass"}),
        ("show", {"paper": "10.5555/absent"}),
    ]
    asked = [{"id": name, "name": name, "args": arguments} for name, arguments in calls]
    state = graph.compile().invoke({"messages": [AIMessage("", tool_calls=asked)]})
    found, info, misspelt, absent = state["messages"][1:]
    assert found.content == str(library.search("coral bleaching", top=2))
    assert (len(found.artifact["papers"]), info.artifact["papers"]) == (2, library.info().papers)
    assert (found.status, misspelt.status, absent.status) == ("success", "error", "error")
    assert "Did you mean `paper`?" in misspelt.content
    assert "10.5555/absent" in absent.content


def test_a_tool_that_makes_changes_must_be_asked_for(library):
    assert "fetch" not in [one.name for one in library.langchain_tools()]
    (fetch,) = library.langchain_tools(["fetch"])
    assert isinstance(fetch, StructuredTool)
    shown = convert_to_openai_tool(fetch)["function"]
    assert shown == library.tools["fetch"].spec
    with pytest.raises(citeweave.InputError, match="Did you mean `search`"):
        library.langchain_tools(["serch"])


def test_an_argument_may_share_a_name_with_one_of_langchains():
    @tool(group="test")
    def configure(config: str, run_manager: str) -> str:
        """Configure."""
        return config + run_manager

    bound = as_langchain(configure, lambda name, arguments: configure.run(arguments))
    arguments = {"config": "a", "run_manager": "b"}
    assert bound.invoke(arguments) == asyncio.run(bound.ainvoke(arguments)) == "ab"
