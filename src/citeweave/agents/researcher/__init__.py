"""The chat model's part in a question: choosing tools, and wording what they found."""

from citeweave.agents.researcher._calls import Call
from citeweave.agents.researcher._choosing import FIND_TOOLS, found_tools, next_calls
from citeweave.agents.researcher._wording import Summary, summary_of

__all__ = ["FIND_TOOLS", "Call", "Summary", "found_tools", "next_calls", "summary_of"]
