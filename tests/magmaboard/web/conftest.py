"""Fixtures that run the real companion and open its page in the system's Chromium."""

from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.magmaboard.web.browsing import LAPTOP, PATIENCE, PHONE, Companion, Person

_open = ExitStack()


@cache
def _browser():
    program = needs.program("chromium-headless-shell", "chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE * 1000)
    _open.callback(_browser.cache_clear)
    # No page lives long enough to repay an emulated GPU or the optimising compiler.
    flags = ["--disable-gpu", "--disable-software-rasterizer", "--js-flags=--no-opt"]
    return _open.enter_context(sync_playwright()).chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def chromium():
    return _browser()


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(nextitem):
    """Close the browser after a run of its tests. Playwright keeps an event loop going, and others need their own."""
    if nextitem is None or "chromium" not in nextitem.fixturenames:
        _open.close()


@pytest.fixture
def play(tmp_path):
    """``play("--board", "chess-pico")`` starts the companion. All of a test's companions share one scratch home."""
    companions = []

    def start(*arguments, **options):
        companions.append(Companion(tmp_path / "home", *arguments, **options))
        return companions[-1]

    yield start
    for companion in companions:
        companion.stop()
    for companion in companions:
        assert "Traceback" not in companion.output, companion.output


@pytest.fixture
def visit(chromium, play):
    """``visit(companion.link)`` opens the page in a browser of its own. An error in its console fails the test.

    The pieces are handled one by one, unless ``handling`` is false. ``before(person)`` runs before the page loads.
    Other keywords are Playwright's options for a context.
    """
    people = []

    def open_page(link, *, phone=False, handling=True, before=None, **options):
        person = Person(chromium.new_context(**(PHONE if phone else LAPTOP) | options).new_page())
        people.append(person)
        person.page.set_default_timeout(PATIENCE * 1000)
        if handling:
            person.page.add_init_script('if (origin !== "null") localStorage.setItem("magmaboard-handle-pieces", "")')
        if before:
            before(person)
        person.page.goto(link)
        person.button("Menu").wait_for()
        return person

    yield open_page
    errors = [error for person in people for error in person.errors]
    for person in people:
        person.page.context.close()
    assert errors == []
