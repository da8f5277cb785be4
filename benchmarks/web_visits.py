"""What each user of the web benchmark does, and what they must see."""

import random
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

import httpx

from benchmarks.web_page import Page
from citeweave import Answer, Library, Review

# The same words for everyone, so only the conversation says what they mean.
FOLLOW_UPS = ("tell me more about the first one", "what does it cite?")
LONGEST_PAUSE_SECONDS = 2.0
_VISITS_PER_REVIEW = 4
_CONVERSATIONS_KEPT = 5
_RUN = re.compile(r'data-(?:run|source)="(\w+)"')


class Script(NamedTuple):
    """One user's requests, with the answers that the API gives when nobody else is there."""

    answers: dict[str, Answer]
    topic: str
    review: Review


def write_scripts(library: Library, count: int) -> list[Script]:
    """Each is about another paper, and no two have the same answer to any question."""
    scripts: list[Script] = []
    taken: set[str] = set()
    for paper in library.browse(limit=200).papers:
        questions = [f"Who cites “{paper.title}”?", *FOLLOW_UPS]
        answers = {each: library.ask(each, conversation=paper.id) for each in questions}
        texts = {answer.answer for answer in answers.values()}
        if all(answer.papers for answer in answers.values()) and taken.isdisjoint(texts):
            taken |= texts
            scripts.append(Script(answers, paper.title, library.review(paper.title)))
        if len(scripts) == count:
            return scripts
    raise ValueError(f"This library has distinct conversations for only {len(scripts)} users.")


class User:
    """A browser with its own cookie. Whatever is wrong raises an error."""

    def __init__(self, browser: httpx.Client, script: Script, seed: int) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self._browser = browser
        self._script = script
        self._random = random.Random(seed)
        self._visits = seed  # So that they do not all ask for a review at once.
        self._runs: set[str] = set()
        self._saved: list[str] = []

    def browse(self, stop: threading.Event) -> None:
        """One visit after another, and at least one, with a pause after each action."""
        while True:
            for _ in self._visit():
                stop.wait(self._random.uniform(0, LONGEST_PAUSE_SECONDS))
            if stop.is_set():
                return

    def _visit(self) -> Iterator[None]:
        self._visits += 1
        with self._timed("open the page"):
            page = Page(self._browser)
        yield
        questions = list(self._script.answers)
        self._saved.insert(0, questions[0])
        for count, (question, answer) in enumerate(self._script.answers.items(), 1):
            with self._timed("question"):
                page.enter("question", question)
            self._check(page, questions[:count], answer)
            yield
        with self._timed("evidence"):
            page.press(page["latest"].xpath("//*[@data-action='evidence'][@data-number=1]")[0])
        _expect(answer.papers[0].title in page["panel"].text_content(), "another paper's evidence")
        yield
        if self._visits % _VISITS_PER_REVIEW == 0:
            request = f"Review {self._script.topic}"
            self._saved.insert(0, f"Review: {self._script.topic}")
            with self._timed("review"):
                page.enter("Topic", self._script.topic)
            self._check(page, [request], self._script.review)
            yield
        while len(self._saved) > _CONVERSATIONS_KEPT:
            self._saved.pop()
            with self._timed("delete a conversation"):
                page.press(page["saved"].xpath("//*[@data-action='forget']")[-1])

    def _check(self, page: Page, requests: list[str], expected: Answer) -> None:
        (turn,) = page["latest"].find_class("turn")
        _expect(turn.get("data-status") == "finished", f"no answer: {turn.text_content()}")
        asked = [each for part in ("earlier", "latest") for each in page[part].find_class("asked")]
        shown = [each.text_content() for each in asked]
        _expect(shown == requests, f"the conversation {shown} in place of {requests}")
        saved = page["saved"].xpath("//*[@class='open']/@title")
        _expect(saved == self._saved, f"the saved conversations {saved}, not {self._saved}")

        self._runs.add(turn.get("data-run"))
        strangers = set(_RUN.findall("".join(page.frames))) - self._runs
        _expect(not strangers, f"someone else's runs: {strangers}")

        seen = turn.text_content()
        missing = [hit.title for hit in expected.papers if hit.title not in seen]
        _expect(not missing, f"an answer without {missing}: {seen}")
        link = turn.xpath(".//a[text()='JSON']/@href")[0]
        with self._timed("download"):
            text = self._browser.get(link).raise_for_status().json()["answer"]
        _expect(text == expected.answer, f"another answer to “{requests[-1]}”: {text}")

    @contextmanager
    def _timed(self, action: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds[action].append(perf_counter() - start)


def _expect(is_right: bool, otherwise: str) -> None:
    if not is_right:
        raise AssertionError(f"A user was shown {otherwise}")
