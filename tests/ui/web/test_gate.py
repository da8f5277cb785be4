"""What the server lets in, and what it keeps apart."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from citeweave.ui.web import _uploads
from citeweave.ui.web._identity import BROWSER_COOKIE
from tests.support.papers import paper
from tests.support.web import CONVERSATION, Parsed, serving

QUESTION = "Who cites Spindlelatch?"
NOT_YOURS = "not among your saved ones"


@pytest.fixture(scope="module")
def address():
    with serving("sample") as (found, _):
        yield found


def login(name):
    return {"name": name, "password": f"password of {name}"}


def jsonl(*names):
    return "".join(json.dumps(paper(name, [])) + "\n" for name in names)


def run_of(html):
    return Parsed(html).values("data-run")[-1]


def test_a_browser_gets_a_long_cookie_that_scripts_cannot_read(address, person):
    someone = person(address)
    token, renewal = someone.cookies[BROWSER_COOKIE], someone.get("/").headers["set-cookie"]
    assert len(token) == 43
    assert renewal.startswith(f"{BROWSER_COOKIE}={token}; Max-Age=")
    assert "HttpOnly" in renewal
    for cookies in ({}, {BROWSER_COOKIE: "short"}):
        assert httpx.post(f"{address}/upload", cookies=cookies, trust_env=False).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "127.0.0.1.elsewhere.invalid:80"},
        {"Origin": "https://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_hosts_and_sites_are_refused(address, person, headers):
    someone = person(address)
    assert someone.post("/upload", content="x", headers=headers).status_code == 403
    assert someone.get("/config", headers=headers).status_code == 403


def test_a_link_from_another_site_opens_the_page(address, person):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert person(address).get("/", headers=headers).status_code == 200


def test_gradios_files_and_api_are_closed(address, person, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("private")
    someone = person(address)
    for path in (f"file={secret}", "info", "openapi.json", "runs", "queue/status", "heartbeat/s"):
        assert someone.get(f"/gradio_api/{path}").status_code == 404
    for path in ("upload", "call/stream", "run/once", "cancel", "component_server"):
        assert someone.post(f"/gradio_api/{path}", json={}).status_code == 404
    assert someone.get("/monitoring").status_code == 404
    assert {handler["api_visibility"] for handler in someone.handlers} == {"private"}
    named = {"path": str(secret), "meta": {"_type": "gradio.FileData"}}
    assert someone.join(someone.message("example", named)).status_code == 400
    assert "no longer here" in someone.act("files", tickets=str(secret))
    assert secret.exists()


def test_a_bad_message_is_refused(address, person):
    someone = person(address)
    for body, status in [("[", 400), ("[]", 400), ("{}", 400), (" " * 2**20 + "{}", 413)]:
        assert someone.post("/gradio_api/queue/join", content=body).status_code == status


def test_one_browser_cannot_reach_anothers_conversation(address, person):
    ada, bo = person(address), person(address)
    run = run_of(ada.ask(QUESTION))
    assert QUESTION not in bo.act("reopen", conversation=CONVERSATION)
    assert NOT_YOURS in bo.act("evidence", source=run, number=1)
    assert NOT_YOURS in bo.act("resume", CONVERSATION, run=run)
    assert "no such conversation" in bo.act("reopen", conversation="../")
    assert bo.get(f"/download/sample/{run}/md").status_code == 404
    bo.act("forget", CONVERSATION, conversation=CONVERSATION)
    assert QUESTION in ada.act("reopen", conversation=CONVERSATION)
    assert "Spindlelatch" in ada.get(f"/download/sample/{run}/md").text


def test_a_session_hash_belongs_to_its_owner(address, person):
    ada, bo = person(address), person(address)
    ada.join(ada.message("example", CONVERSATION, question=QUESTION))
    assert QUESTION not in bo.act("tool", tool="search")
    assert QUESTION in ada.listen()


def test_a_tools_result_belongs_to_its_owner(address, person):
    ada, bo = person(address), person(address)
    shown = ada.act("run", tool="search", filled=json.dumps({"text": "coral"}))
    (link,) = {link for link in Parsed(shown).values("href") if link.endswith("/csv")}
    assert "coral" in ada.get(link).text
    assert bo.get(link).status_code == 404


def test_twenty_people_at_once_each_get_their_own_answer(address, person):
    def visit(number):
        someone, question = person(address), f"Find papers on sleep since {1980 + number}"
        someone.ask(question)
        return question, Parsed(someone.act("reopen", conversation=CONVERSATION))

    with ThreadPoolExecutor(20) as pool:
        for question, page in pool.map(visit, range(20)):
            assert page.values("data-status") == ["finished"]
            assert page.text.count("Find papers") == page.text.count(question) == 2


def test_uploads_are_limited(address, person, monkeypatch):
    monkeypatch.setattr(_uploads, "MAX_BYTES", 10)
    someone = person(address)
    assert someone.post("/upload", content="x" * 11).status_code == 413
    someone.upload("a", "x" * 6)
    refusal = someone.post("/upload", content="x" * 6)
    assert (refusal.status_code, refusal.text) == (413, _uploads.TOO_MUCH)


def test_everything_needs_the_login(serve, users, person):
    address = serve(users=users)
    with httpx.Client(base_url=address, trust_env=False) as stranger:
        assert 'type="password"' in stranger.get("/").raise_for_status().text
        assert stranger.head("/").status_code == 200
        assert stranger.get("/config").status_code == 401
        assert stranger.post("/upload", content="x").status_code == 401
        for name in ("bo", "nobody"):
            refusal = stranger.post("/sign-in", data={"name": name, "password": "wrong"})
            assert "name or the password is wrong" in refusal.text
        for _ in range(4):
            stranger.post("/sign-in", data={"name": "bo", "password": "wrong"})
        assert "Wait a minute" in stranger.post("/sign-in", data=login("bo")).text
    ada, again = (person(address, login=login("ada")) for _ in range(2))
    cookies = dict(ada.cookies)
    ada.post("/sign-out")
    assert httpx.get(f"{address}/config", cookies=cookies, trust_env=False).status_code == 401
    assert again.get("/config").status_code == 200
    users.add("ada", "another password")
    assert again.get("/config").status_code == 401


def test_users_share_the_served_library_and_keep_their_own(
    serve, users, person, library_of, tmp_path
):
    shared = library_of([paper("common", [])])
    address = serve(tmp_path / "library", users)
    ada, bo = (person(address, "shared", login(name)) for name in ("ada", "bo"))
    ticket = ada.upload("mine.jsonl", jsonl("private"))
    assert "no longer here" in bo.act("files", tickets=ticket)
    assert "1 added" in ada.act("files", tickets=ticket)
    assert "makes changes" in ada.act("run", tool="fetch", filled="{}")
    assert shared.info().papers == 1
    ada.ask("Find the common paper")
    elsewhere = person(address, "shared", login("ada"))
    assert "Find the common paper" in elsewhere.act("reopen")
    assert "Find the common paper" not in bo.act("reopen")
    for key, file in [("shared", "Library at"), ("own", "mine.jsonl")]:
        ada.library = key
        shown = ada.act("run", tool="library_info", filled="{}")
        assert file in shown
        assert tmp_path.name not in shown + ada.get(Parsed(shown).values("href")[0]).text
    ada.library = bo.library = "own"
    assert tmp_path.name not in bo.act("run", tool="library_info", filled="{}")
    assert "Paper private" in ada.act("paper", paper="id:private")
    assert "Paper private" not in bo.act("paper", paper="id:private")
    bo.library = str(tmp_path / "library")
    assert "Paper common" not in bo.act("paper", paper="id:common")
