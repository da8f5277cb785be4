"""The only door to a chat model. LangChain and the openai client load on the first call."""

from citeweave.llm._budget import Budget
from citeweave.llm._model import ChatModel, UnusableReplyError, configured_model
from citeweave.llm._records import Message
from citeweave.llm._settings import ModelSettings

__all__ = [
    "Budget",
    "ChatModel",
    "Message",
    "ModelSettings",
    "UnusableReplyError",
    "configured_model",
]
