"""A few seconds of the benchmark of simultaneous users, and proof that its checks can fail."""

import threading

import httpx
import pytest

import citeweave
from benchmarks import web_users
from benchmarks.web_page import Page
from benchmarks.web_visits import User, write_scripts
from citeweave.ui.web import _gradio_internals
from citeweave.workflows.runs import Ledger


def test_simultaneous_users_keep_their_own_conversations():
    said = web_users.measure(users=4, seconds=2)
    assert "too short to say" in said
    assert all(f"| {action} |" in said for action in ("question", "evidence", "review"))


def test_a_follow_up_to_someone_elses_answer_is_noticed(serve, opened, monkeypatch):
    address = serve()
    theirs, mine = write_scripts(opened(citeweave.open("sample")), 2)
    first = next(iter(theirs.answers.values()))
    turns = Ledger.turns
    other = opened(citeweave.open("sample")).show_run(first.run_id).conversation
    monkeypatch.setattr(Ledger, "turns", lambda self, _, limit: turns(self, other, limit))
    (stop := threading.Event()).set()
    user = User(opened(httpx.Client(base_url=address, trust_env=False, timeout=90)), mine, 0)
    with pytest.raises(AssertionError, match="tell me more"):
        user.browse(stop)


def test_closed_pages_are_forgotten(serve, opened, monkeypatch):
    pages = []
    check = _gradio_internals.check_internals
    monkeypatch.setattr(_gradio_internals, "_PAGES_KEPT", 2)
    monkeypatch.setattr(
        "citeweave.ui.web.page._layout.check_internals", lambda p: check(p) or pages.append(p)
    )
    browser = opened(httpx.Client(base_url=serve(), trust_env=False, timeout=90))
    for _ in range(4):
        Page(browser)
    queue = pages[0]._queue
    assert len(queue.pending_event_ids_session) == len(queue.pending_messages_per_session) == 2


def test_a_steady_rise_is_not_level_but_warming_up_is():
    assert "NOT level" in web_users.describe_memory([500 + second / 5 for second in range(300)])
    assert "and level" in web_users.describe_memory([min(520, 400 + 2 * s) for s in range(300)])
