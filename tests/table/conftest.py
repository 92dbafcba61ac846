"""A server in this process, so that a test can look behind the page, and a real browser."""

import queue
import shutil
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from threading import Event, Thread

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from paiju.table.routes import Room, new_app
from paiju.table.server import serve

# Whichever test comes first to a game waits for it to compile.
PATIENCE_SECONDS = 900
QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@dataclass
class Server:
    address: str
    room: Room
    client: httpx.Client
    restart: Callable[[], None] | None = None

    def ask(self, path, **content):
        answer = self.client.post(f"internal/{path}", json=content)
        assert answer.status_code == 200
        return answer.json()


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Every game is kept, and must not land in the user's own folder."""
    monkeypatch.setenv("PAIJU_DATA_DIR", str(folder := tmp_path_factory.mktemp("data")))
    return folder


@contextmanager
def serving(port=0):
    app, stop, addresses = new_app(), Event(), queue.Queue()
    thread = Thread(target=serve, args=(port, stop, addresses.put, app), daemon=True)
    thread.start()
    address = addresses.get(timeout=60)
    with httpx.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False) as client:
        yield Server(address, app.state.room, client)
    stop.set()
    thread.join()


@pytest.fixture
def server(data_folder):
    with ExitStack() as stack:
        first = stack.enter_context(serving())

        def restart():
            stack.close()
            second = stack.enter_context(serving(first.client.base_url.port))
            first.room, first.client = second.room, second.client

        first.restart = restart
        yield first


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps a child process and a running event loop, which other modules must not meet."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("The table's page is tested in Chromium, which is not on the PATH.")
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)


@pytest.fixture
def open_tab(browser, server):
    """Opens the page. The test fails on any error in its console, or a request to another address."""
    contexts, faults = [], []

    def open_at(place="", pauses=False, **settings):
        """Without `pauses`, the page takes a press at once after another."""
        contexts.append(browser.new_context(**{"locale": "en-GB", **settings}))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.add_init_script("localStorage.setItem('paiju.pace', 0)")
        page.add_init_script("" if pauses else "localStorage.setItem('paiju.pause', 0)")
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error) or page.close())
        page.on("request", lambda request: server.address[:-1] in request.url or faults.append(request.url))
        page.goto(server.address + place)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert faults == []
