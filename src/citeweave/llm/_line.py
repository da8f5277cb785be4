"""Getting one reply: within the window, the budget and the deadline, and free of reasoning."""

import math
import random
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from citeweave.core.errors import ModelError, StoppedError
from citeweave.core.secrets import redact
from citeweave.llm._budget import Budget
from citeweave.llm._discovery import DISCOVERY_SECONDS
from citeweave.llm._faults import BusyError, FaultError, RejectedError, TooLongError, fault_of
from citeweave.llm._reasoning import Habits
from citeweave.llm._records import Backend, Facts, Reply, Request, estimate_tokens
from citeweave.llm._settings import ModelSettings
from citeweave.llm._waiting import Deadline, OutOfTimeError, SilenceError

_DEFAULT_CONTEXT = 8192
# Filling a larger window costs time and money, and should be the user's choice.
_MOST_FOUND_CONTEXT = 32_768
_REASONING_TOKENS = 4096
_FIRST_WAIT_SECONDS = 0.5
# Of the time-out. A longer wait for a busy server would feel like a hang.
_WAITING_SHARE = 1 / 4
# Times as long as the failed try took, so that a server just started is noticed at once.
_REDISCOVER_AFTER = 6
# For a first reply, from a server that lists no models and from one that did not answer at all.
_UNLISTED_SECONDS = 30
_UNHEARD_SECONDS = 10
# Abstracts reach seven characters a token. A count sparser than this means text was dropped.
SPARSEST_TOKENS = 8
_SMALLEST_WINDOW = 1000


class RefusedFormError(ModelError):
    """The server rejected the request, and may take it in another mode."""


class Line:
    """A backend, and what has been learnt of it. Threads share it: each fact is one assignment."""

    def __init__(self, backend: Backend, settings: ModelSettings) -> None:
        self._backend, self._settings = backend, settings
        self._facts = Facts(answered=False)
        self._rediscover_at = 0.0
        self._seen_context: int | None = None
        self._habits = Habits()
        self._has_replied = False

    def facts(self, stop: threading.Event | None = None) -> Facts:
        if not self._facts.answered and (start := time.monotonic()) >= self._rediscover_at:
            deadline = Deadline(min(DISCOVERY_SECONDS, self._settings.timeout), stop)
            try:
                self._facts = deadline.run(lambda *_: self._backend.facts())
            except StoppedError:
                raise
            except Exception:  # The call that follows meets the same trouble, and reports it.
                now = time.monotonic()
                self._rediscover_at = now + _REDISCOVER_AFTER * (now - start)
        return self._facts

    @property
    def context(self) -> int:
        window = self._settings.context or min(
            self.facts().context or _DEFAULT_CONTEXT, _MOST_FOUND_CONTEXT
        )
        return min(window, self._seen_context or window)

    def failure(self, what: object, kind: type[ModelError] = ModelError) -> ModelError:
        return kind(redact(f"The chat model {self._backend.name} {self._backend.place} {what}"))

    def ask(
        self, request: Request, budget: Budget, on_text: Callable[[str], None] | None = None
    ) -> Reply:
        self.facts(budget.stop)
        had_room = self._habits.reasons
        reply = self._ask(request, budget, on_text)
        # It has just turned out to reason, and ran out of room doing so.
        if reply.cut and self._habits.reasons and not had_room:
            return self._ask(request, budget, on_text)
        return reply

    def _ask(
        self, request: Request, budget: Budget, on_text: Callable[[str], None] | None
    ) -> Reply:
        request = self._fitted(request)
        self._backend.prepare()
        budget.admit(request.tokens)
        reply = self._sent(request, budget, on_text)
        self._has_replied = True
        if not self._facts.is_loaded:
            self._facts = replace(self._facts, answered=False)
        used = reply.reply_tokens or estimate_tokens(f"{reply.text}{reply.calls or ''}")
        budget.answered(max(reply.prompt_tokens or request.tokens, 0) + max(used, 0))
        self._check_nothing_dropped(request, reply)
        return self._habits.answer(request, reply, self._facts)

    def _fitted(self, request: Request) -> Request:
        window = self.context
        room = window - request.tokens
        if room < min(request.max_tokens, window // 8):
            raise self.failure(
                f"has room for {window:,} tokens, and the prompt needs about {request.tokens:,}. "
                "Ask for less, or enlarge its context window and set CITEWEAVE_MODEL_CONTEXT."
            )
        wanted = request.max_tokens + (_REASONING_TOKENS if self._habits.reasons else 0)
        return replace(request, max_tokens=min(wanted, room))

    def _sent(
        self, request: Request, budget: Budget, on_text: Callable[[str], None] | None
    ) -> Reply:
        silence = self._silence()
        deadline = Deadline(self._settings.timeout, budget.stop, silence)
        try:
            return self._retried(request, deadline, on_text)
        except SilenceError:
            budget.failed(timed_out=True)
            failure = self.failure(
                f"lists no models and gave no reply in {silence:g} seconds. "
                "Check the server; if it is only slow, set CITEWEAVE_MODEL_TIMEOUT=600."
            )
        except OutOfTimeError:
            budget.failed(timed_out=True)
            failure = self.failure(
                f"did not finish a reply in {self._settings.timeout:g} seconds. "
                "Check the server, or raise CITEWEAVE_MODEL_TIMEOUT."
            )
        except TooLongError as fault:
            self._seen_context = fault.window or self._seen_context
            failure = self.failure(fault)
        except RejectedError as fault:
            failure = self.failure(fault, RefusedFormError)
        except FaultError as fault:
            # A chat template that chokes on tools or a schema gives a bare 500.
            crashed = isinstance(fault, BusyError) and fault.status == 500
            if crashed and (request.tools or request.schema):
                failure = self.failure(fault, RefusedFormError)
            else:
                budget.failed(timed_out=False)
                failure = self.failure(fault)
        # Raised out here so that it has no chain: the client's exceptions hold the key.
        raise failure

    def _silence(self) -> float:
        """The whole time-out is for a server that has shown it works, or a user who chose it."""
        if self._has_replied or "timeout" in self._settings.model_fields_set:
            return math.inf
        if not self._facts.answered:
            return _UNHEARD_SECONDS
        return math.inf if self._facts.is_listing else _UNLISTED_SECONDS

    def _retried(
        self, request: Request, deadline: Deadline, on_text: Callable[[str], None] | None
    ) -> Reply:
        def send(on_piece: Callable[[str], None], abandoned: threading.Event) -> Reply:
            try:
                return self._backend.send(request, on_piece if on_text else None, abandoned)
            except Exception as error:
                fault = fault_of(error)
            raise fault

        patience = self._settings.timeout * _WAITING_SHARE
        for attempt in range(self._settings.retries):
            try:
                return deadline.run(send, on_text and self._habits.shower(on_text, self._facts))
            except BusyError as busy:
                wait = busy.wait
                if wait is None:
                    wait = _FIRST_WAIT_SECONDS * 2**attempt * random.uniform(0.75, 1)
                if wait >= min(patience, deadline.left):
                    raise
            patience -= wait
            deadline.sleep(wait)
        return deadline.run(send, on_text and self._habits.shower(on_text, self._facts))

    def _check_nothing_dropped(self, request: Request, reply: Reply) -> None:
        read = reply.prompt_tokens or 0
        characters = sum(len(" ".join(m["content"].split())) for m in request.messages)
        if _SMALLEST_WINDOW <= read < characters / SPARSEST_TOKENS:
            self._seen_context = read
            raise self.failure(
                f"read only {read:,} tokens of a longer prompt, so its reply was not used. "
                "Enlarge its context window (OLLAMA_CONTEXT_LENGTH for Ollama), "
                "or set CITEWEAVE_MODEL_CONTEXT to the true size."
            )
