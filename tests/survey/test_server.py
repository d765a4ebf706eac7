"""The questionnaire's server and its page. All answers are synthetic."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from tests.servers import served
from tests.survey.answers import sent, stored
from zaozi.survey import server
from zaozi.survey.store import Survey


@pytest.fixture
def visit(new_survey):
    """A mapping's file, and a client of its server."""
    from fastapi.testclient import TestClient

    path = new_survey()
    with TestClient(server.app_for(Survey.open(path))) as client:
        yield path, client


def test_a_second_click_counts_once_and_changes_nothing(visit):
    path, client = visit
    statuses = [client.post("/answers", json=sent(path, 1, f)).status_code for f in (1, 1, 2)]
    assert statuses == [204, 204, 409]
    assert [answers["anger"] for answers in stored(path)] == [["font 1"]]


def test_what_is_not_a_whole_answer_is_refused(visit):
    path, client = visit
    good = sent(path, 1)
    for change in ({"anger": []}, {"anger": ["font 11"]}, {"name": ["x" * 101]}, {"anger": 3}):
        bad = good | {"answers": good["answers"] | change}
        assert client.post("/answers", json=bad).status_code == 422
    assert client.post("/answers", json=good | {"id": "=1"}).status_code == 422
    assert client.post("/answers", json=good | {"survey": "another"}).status_code == 410
    assert client.post("/answers", json=good | {"more": "x" * 30_000}).status_code == 413
    assert client.post("/answers", data={"a": "form"}).status_code == 415
    assert not stored(path)


def test_too_many_answers_from_one_address_wait(visit, monkeypatch):
    path, client = visit
    monkeypatch.setattr(server, "MOST_A_MINUTE", 1)
    assert 429 in [client.post("/answers", json=sent(path, n)).status_code for n in range(3)]


def test_respondents_see_no_results_names_or_files(visit):
    path, client = visit
    client.post("/answers", json=sent(path, 1))
    for address in ("answers", "docs", path.name, "%2e%2e/store.py", "pictures/..%2fstore.py"):
        assert client.get(f"/{address}").status_code in (404, 405)
    assert (
        ".ttf" not in (questions := client.get("/questions").text)
        and "synthetic 1" not in questions
    )


def test_no_acknowledged_answer_is_lost_when_the_server_is_killed(new_survey):
    path, acknowledged, halfway = new_survey(), set(), threading.Event()
    bodies = [sent(path, number) for number in range(500)]

    def respond(body):
        try:
            client.post(f"{address}answers", json=body).raise_for_status()
        except httpx.TransportError:
            return
        acknowledged.add(body["id"])
        if len(acknowledged) >= 250:
            halfway.set()

    with httpx.Client(timeout=120, trust_env=False) as client, ThreadPoolExecutor(50) as crowd:
        with served("survey", "serve", path) as (address, process):
            assert address.startswith("http://127.0.0.1:")
            waiting = crowd.map(respond, bodies)
            assert halfway.wait(120)
            process.kill()
            list(waiting)
        assert 250 <= len(acknowledged) < 500
        assert acknowledged <= {each.id for each in Survey.open(path).responses()}
        # Everyone presses the button again, whether or not they had been thanked.
        with served("survey", "serve", path) as (address, _):
            list(crowd.map(respond, bodies))
    assert len(acknowledged) == len(stored(path)) == 500


@pytest.mark.parametrize(
    ("kind", "locale", "send"),
    [("shortlist", "en-GB", "Send"), ("mapping", "zh-CN", "提交"), ("evaluation", "en-US", "Send")],
)
def test_each_questionnaire_is_filled_in_on_a_phone(browser, new_survey, kind, locale, send):
    path, faults = new_survey(kind), []
    asked = [question for question in Survey.open(path).questions if question.options]
    answers = {each.key: [option.key for option in each.options[-each.picks :]] for each in asked}
    phone = browser.new_context(viewport={"width": 360, "height": 740}, locale=locale)
    with served("survey", "serve", path) as (address, _), phone:
        page = phone.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        button = page.get_by_role("button", name=send, exact=True)
        button.click()
        expect(page.locator(".missing").first).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        shown = page.locator(".specimen").evaluate_all("all => all.map(each => each.src)")[:10]
        assert shown != sorted(shown, key=lambda name: int(name.split("%20")[1]))
        for key, options in answers.items():
            for option in options:
                page.locator(f'[name="{key}"][value="{option}"]').set_checked(True, force=True)
        page.reload()
        page.route("**/answers", lambda route: route.abort(), times=1)
        button.click()
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        button.dblclick()
        expect(page.locator("#thanks")).to_be_visible()
        page.reload()
        expect(page.locator("#thanks")).to_be_visible()
    assert stored(path) == [answers] and not faults
