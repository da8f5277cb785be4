"""A cross-encoder that tells whether one text entails another. It needs the `ml` extra."""

import threading
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from citeweave.core.errors import EncoderError
from citeweave.core.secrets import redact

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-small"
_MAX_TOKENS = 320
_ANSWERS = ("entailment", "neutral", "contradiction")


class Odds(NamedTuple):
    """The log-odds of each answer against the other two."""

    entailment: float
    contradiction: float


class _Loaded(NamedTuple):
    tokenizer: Any
    model: Any
    columns: list[int]


def has_extra() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


class CrossEncoder:
    """Loaded on first use. Threads take turns, as a fast tokenizer cannot be shared."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = threading.RLock()
        self._loaded: _Loaded | EncoderError | None = None
        self.odds = lru_cache(maxsize=1024)(self._odds)

    def load(self) -> _Loaded:
        with self._lock:
            if self._loaded is None:
                try:
                    self._loaded = _load(self.name)
                except Exception as error:  # The hub and loaders raise unrelated types.
                    self._loaded = _explained(self.name, error)  # Or each run would wait again.
            if isinstance(self._loaded, EncoderError):
                raise self._loaded
            return self._loaded

    def _odds(self, claim: str, premise: str) -> Odds:
        with self._lock:
            tokenizer, model, columns = self.load()
            import torch

            inputs = tokenizer(
                [premise], [claim], truncation=True, max_length=_MAX_TOKENS, return_tensors="pt"
            )
            with torch.inference_mode():
                logits = model(**inputs.to(model.device)).logits[0, columns]
            return Odds(
                float(logits[0] - logits[1:].logsumexp(0)),
                float(logits[2] - logits[:2].logsumexp(0)),
            )


def _load(name: str) -> _Loaded:
    if not has_extra():
        raise ImportError("torch and transformers are not installed")
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = Path(name).expanduser()
    source = str(folder) if folder.is_dir() else name
    with suppress(OSError, ValueError):
        return _read(source, local_files_only=True)  # A cached model needs no connection.
    return _read(source, local_files_only=False)


def _read(source: str, **options: bool) -> _Loaded:
    import torch
    import transformers

    # Pickled weights and a repository's own code can both run anything.
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        source, trust_remote_code=False, use_safetensors=True, **options
    )
    labels = {label.lower(): int(column) for column, label in model.config.id2label.items()}
    if not labels.keys() >= set(_ANSWERS):
        raise TypeError(f"its labels are not {', '.join(_ANSWERS)}")
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        source, trust_remote_code=False, **options
    )
    model.float().to("cuda" if torch.cuda.is_available() else "cpu").eval()
    return _Loaded(tokenizer, model, [labels[answer] for answer in _ANSWERS])


def _explained(name: str, error: Exception) -> EncoderError:
    cause = str(error).strip().partition("\n")[0].partition(". ")[0] or type(error).__name__
    remedy = (
        "Check the connection, or set CITEWEAVE_ENTAILMENT to a folder that holds a model."
        if has_extra()
        else 'In Citeweave\'s folder run pip install ".[ml]", or unset CITEWEAVE_ENTAILMENT.'
    )
    return EncoderError(
        redact(f"The entailment model {name} could not be loaded ({cause}). {remedy}")
    )
