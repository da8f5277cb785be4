"""Checks of the encoder, the chat model and the sentence check."""

import os
import time
from difflib import get_close_matches

from citeweave.agents.grounding import choose_checker, in_force
from citeweave.api.health._setup import Findings, Setup, finding_of, installing
from citeweave.core import settings
from citeweave.core.encoder import LazyEncoder
from citeweave.core.errors import InputError, ModelError
from citeweave.llm import ChatModel, ModelSettings, configured_model

_SECONDS_TO_WAIT = 30
_LEAST_CONTEXT = 8192
_NAMES_SHOWN = 5
_WITHOUT_WEIGHTS = ("none", "chat")
_ECHO = {
    "name": "echo",
    "description": "Repeat a word.",
    "parameters": {
        "type": "object",
        "properties": {"word": {"type": "string", "enum": ["ready"]}},
        "required": ["word"],
        "additionalProperties": False,
    },
}


def encoder(setup: Setup) -> Findings:
    name = setup.encoder
    if name == settings.NO_ENCODER:
        yield "warn", "Switched off, so search uses words alone.", "Unset CITEWEAVE_ENCODER."
    elif name == settings.DEFAULT_ENCODER and not _is_downloaded(name, "tokenizer.json"):
        yield "warn", f"{name} is not downloaded yet.", "Run `citeweave embed` while online."
    else:
        vectors = LazyEncoder(name).load().encode(["A short sentence."])
        yield "ok", f"{name} gives vectors of {vectors.shape[1]} numbers."


def chat_model(setup: Setup) -> Findings:
    model = _impatient_model(setup)
    if model is None:
        yield "ok", "None is set, so answers are worded by code. CITEWEAVE_MODEL chooses one."
        return
    served = model.served_models()
    if served and not {model.name, f"{model.name}:latest"} & set(served):
        nearest = ", ".join(get_close_matches(model.name, served, _NAMES_SHOWN, cutoff=0))
        yield "warn", f"The server does not list {model.name}.", f"Its nearest names: {nearest}."
    budget = model.budget()
    try:
        model.text([{"role": "user", "content": "Say the word: ready"}], budget, max_tokens=64)
        yield "ok", f"{model.name} {model.place} answered."
    except ModelError as error:
        if not budget.spent["tokens"]:
            raise
        yield finding_of(error, "warn")  # The server works, and the model rambles.
    yield from _tool_calls(model)
    window = f"It is given up to {model.context_tokens:,} tokens of context."
    if model.context_tokens < _LEAST_CONTEXT:
        enlarge = "Enlarge the server's window (-c, or OLLAMA_CONTEXT_LENGTH)"
        yield "warn", f"{window} Few papers fit.", f"{enlarge}, and set CITEWEAVE_MODEL_CONTEXT."
    else:
        yield "ok", window


def sentence_check(setup: Setup) -> Findings:
    try:
        model = configured_model(setup.model)
    except InputError:
        model = None  # The model's own check says why.
    checker = choose_checker(model)
    is_default = not os.environ.get("CITEWEAVE_ENTAILMENT", "").strip()
    if checker.name not in _WITHOUT_WEIGHTS:
        if is_default and not _is_downloaded(checker.name, "config.json"):
            remedy = "It is fetched on first use, so be online then."
            yield "warn", f"{checker.name} is not downloaded yet.", remedy
            return
        loaded = in_force(checker)
        if loaded is checker:
            yield "ok", f"{checker.name} checks each sentence that a chat model writes."
        else:
            yield "fail", f"{checker.name} cannot be used.", loaded.caveat or ""
    elif model is None:
        yield "ok", "Not needed, as no chat model writes."
    else:
        how = "judged by the chat model itself" if checker.name == "chat" else "compared by words"
        remedy = installing("ml") if is_default else "Unset CITEWEAVE_ENTAILMENT."
        yield "warn", f"Sentences are only {how}, with no entailment model.", remedy


def _tool_calls(model: ChatModel) -> Findings:
    request = [{"role": "user", "content": 'Use the tool echo with the word "ready".'}]
    start = time.monotonic()
    try:
        turn = model.act(request, [_ECHO], model.budget())
    except ModelError as error:
        yield finding_of(error, "warn")
        return
    if turn["calls"]:
        yield (
            "ok",
            f"It called a tool in the {model.mode} mode, in {time.monotonic() - start:.1f} s.",
        )
    else:
        yield (
            "warn",
            f"It did not call a tool when asked to, in the {model.mode} mode.",
            "Try another CITEWEAVE_MODEL_MODE (tools, schema or prompted), or a stronger model.",
        )


def _impatient_model(setup: Setup) -> ChatModel | None:
    """Someone looking for a fault should not wait out the default time-out."""
    model = configured_model(setup.model)
    if model is None or isinstance(setup.model, ChatModel):
        return model
    if "timeout" in model.settings.model_fields_set:
        return model
    # Not marked as chosen by the user, which would lift the shorter limit for a silent server.
    values = model.settings.model_dump()
    values["timeout"] = _SECONDS_TO_WAIT
    hurried = ModelSettings.model_construct(model.settings.model_fields_set, **values)
    return ChatModel(model.name if isinstance(setup.model, str | None) else setup.model, hurried)


def _is_downloaded(model: str, file: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(model, file), str)
