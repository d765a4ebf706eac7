"""The studio's guard, its limits, and what it keeps."""

import re
import time
from importlib.resources import files

import httpx
import psutil
import pytest
from fastapi.testclient import TestClient

from tests.servers import served
from zaozi.studio import making
from zaozi.studio.server import app_for


@pytest.fixture
def client(tmp_path):
    with TestClient(app_for(tmp_path / "studio"), base_url="http://127.0.0.1:8765/api/") as client:
        yield client


def project_with(client, name, data):
    address = f"projects/{client.post('projects', params={'kind': 'font'}).json()['id']}"
    return address, client.put(f"{address}/inputs", params={"name": name}, content=data)


def waited(client, address, is_reached):
    for _ in range(1200):
        if is_reached(project := client.get(address).json()):
            return project
        time.sleep(0.1)
    raise TimeoutError


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example:8765"},
        {"Host": "localhost.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_cannot_drive_it(client, tmp_path, headers):
    assert client.get("projects", headers=headers).status_code == 403
    assert client.post("projects?kind=font", headers=headers).status_code == 403
    assert not list((tmp_path / "studio").iterdir())
    assert client.post("projects?kind=font", headers={"Origin": "http://127.0.0.1:8765"}).is_success


def test_an_upload_has_a_limit_and_its_name_reaches_no_path(client, tmp_path, monkeypatch):
    monkeypatch.setattr(making, "MOST_BYTES", 100)
    for data in (b"x" * 101, iter([b"x" * 60] * 2)):
        assert "100 bytes" in project_with(client, "a.ttf", data)[1].json()["detail"]
    address, _ = project_with(client, "../../my font.TTF", b"text")
    assert [path.name for path in tmp_path.rglob("*.[tT][tT][fF]")] == ["0.ttf"]
    message = client.get(f"{address}/inspection").json()["detail"]
    assert "../../my font.TTF" in message and str(tmp_path) not in message


def test_a_job_that_fails_or_is_cancelled_can_be_started_again(client, small_font):
    address, _ = project_with(client, "a.ttf", small_font.read_bytes())
    client.post(f"{address}/start", json={"text": "炊"})
    assert "already has" in waited(client, address, lambda p: p["state"] == "stopped")["error"]
    client.post(f"{address}/start", json={"charset": "gbk"})
    assert client.delete(address).status_code == 409
    client.post(f"{address}/cancel")
    assert waited(client, address, lambda p: p["state"] == "stopped")["error"] == "Cancelled."
    assert client.get(f"{address}/font").status_code == 409
    assert client.delete(address).is_success and client.get("projects").json() == []


def test_a_killed_studio_leaves_no_worker_and_knows_what_was_cut_short(tmp_path, small_font):
    command = "studio", "--no-browser", "--folder", tmp_path
    with (
        served(*command) as (url, process),
        httpx.Client(base_url=f"{url}api/", timeout=60) as client,
    ):
        address, _ = project_with(client, "a.ttf", small_font.read_bytes())
        client.post(f"{address}/start", json={"charset": "gbk"})
        waited(client, address, lambda project: project["progress"][0] == "Drawing")
        workers = psutil.Process(process.pid).children(recursive=True)
    assert workers
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    with TestClient(app_for(tmp_path), base_url="http://localhost/api/") as client:
        assert client.get(address).json()["state"] == "stopped"


def test_every_word_on_the_page_has_its_chinese():
    scripts = {
        each.name: each.read_text("utf-8") for each in (files("zaozi.studio") / "page").iterdir()
    }
    known = set(re.findall(r'^  "(.+?)": "', scripts.pop("chinese.js"), re.MULTILINE))
    used = set(re.findall(r'\bt\("(.+?)"[,)]', "".join(scripts.values())))
    assert len(used) > 60 and not used - known
