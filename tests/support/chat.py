"""A question, a record and a tool for testing chat models."""

from pydantic import BaseModel

ASK = [{"role": "user", "content": "Which city?"}]
SEARCH = {
    "name": "search",
    "description": "Find papers on a topic.",
    "parameters": {
        "type": "object",
        "properties": {"text": {"type": "string", "maxLength": 40}},
        "required": ["text"],
        "additionalProperties": False,
    },
}


class City(BaseModel):
    name: str


def text(model, messages=ASK, **options):
    return model.text(messages, model.budget(), **options)


def city(model, **options):
    return model.structured(ASK, City, model.budget(), **options).name


def act(model, messages=ASK, tools=(SEARCH,)):
    return model.act(messages, tools, model.budget())


def asked(turn):
    return [(call["name"], call["arguments"]) for call in turn["calls"]]
