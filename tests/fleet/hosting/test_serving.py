"""`readyroom serve` and its kin as a host runs them: real processes on loopback."""

import json
import re
import secrets
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import django
import psutil
import pytest
from django.contrib.auth.hashers import is_password_usable

from tests.conftest import PASSWORD
from tests.fleet.hosting.rig import (
    POSTGRES,
    created,
    is_gone,
    new_site,
    on_postgres,
    stock_fleet,
    wait_for,
)

pytestmark = pytest.mark.slow

PUBLIC = {"Host": "fleets.example.org", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def served():
    """A demo site, whose first token was asked for while it was still starting."""
    with new_site() as site, ThreadPoolExecutor() as pool:
        token = pool.submit(site.token, "bot")
        site.serve("--demo", "--host", "localhost")
        site.bot = site.api(token.result())
        yield site


def forecast(api, trials):
    fleet = created(api.post("fleets/import/", json=stock_fleet()))["id"]
    order = {"a": fleet, "b": fleet, "trials": trials, "seed": secrets.randbelow(10**6)}
    return f"forecasts/{created(api.post('forecasts/', json=order))['id']}/"


def finish(api, path):
    wait_for(lambda: api.get(path).json()["status"] == "done", 180)


def test_the_site_serves_with_debug_off_and_its_worker_at_low_priority(served):
    assert "Nothing on the scanner" in served.client().get("/no/such/page/").text
    finish(served.bot, forecast(served.bot, 10))
    [worker] = served.children("worker")
    assert worker.nice() > served.server.nice()
    assert f"running at {served.url}/" in served.log


def test_the_demo_brings_no_password(served):
    passwords = served.query("SELECT password FROM accounts_user WHERE username LIKE '%demo%'")
    assert {is_password_usable(password) for (password,) in passwords} == {False}


def test_static_files_are_compressed_and_kept_for_good(served):
    client = served.client()
    for address in re.findall(r'"(/static/[^"]+)"', client.get("/").text):
        assert "immutable" in client.get(address).headers["Cache-Control"]
    style = re.search(r'/static/[^"]+theme.css', client.get("/").text)[0]
    assert client.get(style).headers["Content-Encoding"] == "gzip"
    assert "immutable" not in client.get("/static/site/theme.css").headers["Cache-Control"]


def test_the_fonts_that_the_theme_names_are_served(served):
    client = served.client()
    style = client.get(re.search(r'/static/[^"]+theme.css', client.get("/").text)[0])
    fonts = re.findall(r'url\("([^"]+\.ttf)"\)', style.text)
    assert {client.get(style.url.join(font)).status_code for font in fonts} == {200}


@pytest.mark.parametrize("megabytes", [2, 70])
def test_an_oversized_body_gets_its_answer(served, megabytes):
    body = b" " * (megabytes << 20)
    headers = {"Content-Type": "application/json"}
    reply = served.bot.post("fleets/import/", content=body, headers=headers)
    assert reply.status_code == 400
    assert " MB" in reply.json()["detail"]


def test_pages_answer_while_fifty_uploads_hang(served):
    with served.hanging_uploads(50):
        assert {served.client().get("/accounts/login/").status_code for _ in range(6)} == {200}


def test_a_chunked_body_is_read_and_half_of_one_is_not_acted_on(served):
    body = json.dumps(stock_fleet(name="Chunked")).encode()
    head = "POST /api/v1/fleets/import/ HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked"
    head += f"\r\nAuthorization: {served.bot.headers['Authorization']}"
    head += f"\r\nContent-Type: application/json\r\n\r\n{len(body):x}\r\n"
    with socket.create_connection(("127.0.0.1", served.port)) as unfinished:
        unfinished.sendall(head.encode() + body + b"\r\n")
        served.health()
    headers = {"Content-Type": "application/json"}
    created(
        served.bot.post("fleets/import/", content=iter([body[:99], body[99:]]), headers=headers)
    )
    assert served.query("SELECT count(*) FROM lists_fleet WHERE name LIKE 'Chunked%'") == [(1,)]


def test_pdfs_asked_for_at_once_all_come_and_leave_no_typst_behind(served):
    fleet = created(served.bot.post("fleets/import/", json=stock_fleet()))["id"]
    with ThreadPoolExecutor(5) as pool:
        replies = pool.map(served.bot.get, [f"fleets/{fleet}/cards/?cards_only=true"] * 5)
    assert {reply.content[:5] for reply in replies} == {b"%PDF-"}
    for web in served.children("web"):
        assert not web.children()
        assert not psutil.LINUX or not any("typst" in area.path for area in web.memory_maps())


def test_children_that_die_are_replaced_however_often(served):
    for _ in range(2):
        for child in (old := [*served.children("web"), *served.children("worker")]):
            child.kill()
        wait_for(lambda old=old: all(map(is_gone, old)) and served.health() == 200)
        wait_for(lambda: served.children("worker") and len(served.children("web")) == 2)
    finish(served.bot, forecast(served.bot, 10))


def test_double_taps_and_sigkill_neither_lose_nor_repeat_a_move_in_a_match(served):
    api = served.bot
    fleet = created(api.post("fleets/import/", json=stock_fleet()))["id"]
    order = {"a": fleet, "b": fleet, "opponent": "computer"}
    url = f"matches/{created(api.post('matches/', json=order))['id']}/"

    def send(move):
        return api.post(f"{url}answers/", json=move).raise_for_status().json()

    with ThreadPoolExecutor() as taps:
        for _ in range(10):
            move = api.get(f"{url}hint/").json()
            before, again = taps.map(send, [move, move])
            assert before == again
    for process in (killed := served.children("web")):
        process.kill()
    assert killed
    wait_for(lambda: all(map(is_gone, killed)) and served.health() == 200)
    wait_for(lambda: len(served.children("web")) == len(killed))
    assert send(move) == before


def test_a_lost_database_is_a_503_and_then_the_work_goes_on(served):
    file, bot = served.data / "readyroom.sqlite3", served.bot
    study = forecast(bot, 100)
    if POSTGRES:
        on_postgres(f"ALTER DATABASE {served.database} ALLOW_CONNECTIONS false")
        sessions = f"pg_stat_activity WHERE datname = '{served.database}'"
        on_postgres(f"SELECT pg_terminate_backend(pid, 5000) FROM {sessions}")
    else:
        file.rename(file.with_suffix(".away"))
    try:
        reply = bot.post("fleets/import/", json=stock_fleet())
        assert (reply.status_code, served.health()) == (503, 503)
        assert "cannot be reached" in reply.json()["detail"]
        wait_for(lambda: "The worker will keep trying" in served.log)
    finally:
        if POSTGRES:
            on_postgres(f"ALTER DATABASE {served.database} ALLOW_CONNECTIONS true")
        else:
            file.with_suffix(".away").rename(file)
    assert served.health() == 200
    finish(bot, study)


@pytest.mark.skipif(
    bool(POSTGRES) or not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs SQLite on Linux."
)
def test_a_disk_that_takes_no_more_is_a_503_and_then_the_work_goes_on(served):
    def limit_files(size):
        for child in served.server.children():
            child.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    bot = served.bot
    study, fleets = forecast(bot, 100), bot.get("fleets/").json()
    limit_files(0)
    try:
        reply = bot.post("fleets/import/", json=stock_fleet())
    finally:
        limit_files(psutil.RLIM_INFINITY)
    assert reply.status_code == 503
    assert "disk" in reply.json()["detail"]
    assert bot.get("fleets/").json() == fleets
    created(bot.post("fleets/import/", json=stock_fleet()))
    finish(bot, study)


@pytest.fixture
def hangups_heard():
    """A suite that runs under `nohup` would pass its deafness on to the servers that it starts."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("hangups_heard")
def test_sigterm_or_a_hangup_stops_everything_cleanly_and_sigkill_leaves_no_orphan(served):
    for stop, status in ((signal.SIGTERM, 0), (signal.SIGHUP, 0), (signal.SIGKILL, -9)):
        wait_for(lambda: len(served.server.children()) >= 3)
        family = served.server.children(recursive=True)
        served.server.send_signal(stop)
        assert served.server.wait(60) == status
        wait_for(lambda family=family: all(map(is_gone, family)), 10)
        assert served.health() is None
        served.serve()
        assert served.bot.get("fleets/").status_code == 200


def test_one_setting_makes_a_public_server(copy_tables):
    with new_site(READYROOM_URL="https://fleets.example.org") as site:
        copy_tables(site)
        silenced = int(django.VERSION >= (6, 1))  # That release expects a mail server.
        assert f"no issues ({silenced} silenced)" in site.run("check", "--deploy").stdout
        site.serve("--web", 1, "--workers", 0)
        plain = site.client().get("/accounts/signup/")
        assert plain.headers["Location"] == "https://fleets.example.org/accounts/signup/"

        proxy = site.client(headers=PUBLIC)
        page = proxy.get("/accounts/signup/")
        assert "max-age" in page.headers["Strict-Transport-Security"]
        token = page.cookies["csrftoken"]
        form = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
        headers = {"Cookie": f"csrftoken={token}", "Origin": "https://fleets.example.org"}
        reply = proxy.post(page.url, data={**form, "csrfmiddlewaretoken": token}, headers=headers)
        assert reply.status_code == 302
        assert all("Secure" in cookie for cookie in reply.headers.get_list("Set-Cookie"))

        del site.environment["READYROOM_URL"]
        assert "READYROOM_URL" in site.run("check", "--deploy", status=1).stderr


def test_a_damaged_sqlite_file_is_named_and_a_backup_replaces_it(copy_tables):
    with new_site(postgres=False) as site:
        copy_tables(site)
        site.token("owner")
        site.run("backup", "site.zip")
        (site.data / "readyroom.sqlite3").write_bytes(b"not a database" * 1000)
        assert "damaged" in site.run("serve", "--port", site.port, status=1).stderr
        assert "damaged.sqlite3" in site.run("restore", "site.zip", "--force").stderr
        site.run("password", "owner", input=PASSWORD)
