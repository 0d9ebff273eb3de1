"""What holds for every test."""

import gc
import os
import signal
from collections import defaultdict

import pytest


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_configure(config):
    config.addinivalue_line("markers", "real_clock: waits for a browser or another process. CI runs it on one Python")
    gc.set_threshold(50_000)  # With thousands of tests collected, every full collection is slow.
    # /tmp is often in RAM, where the companion rightly warns that games will not be kept.
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/var/tmp")
    # A shell starts a background job with Ctrl-C ignored. The programs that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return min(2 * (os.cpu_count() or 1) + 1, 12)  # Tests on the real clock mostly wait.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Run the browser's tests first, so that a worker keeps one browser, and all that wait before the busy ones."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("real_clock")
    items.sort(key=lambda item: ("chromium" not in item.fixturenames, not item.get_closest_marker("real_clock")))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.keys() & {"skipped", "xfailed"}:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    """End with what was skipped, under each reason."""
    files = defaultdict(set)
    for report in terminalreporter.stats.get("skipped", []):
        files[report.longrepr[2].removeprefix("Skipped: ")].add(report.nodeid.partition("::")[0])
    if files:
        forbidden = config.getoption("--no-skips")
        terminalreporter.section("skipped, which --no-skips forbids" if forbidden else "skipped, and how to get it")
    for reason, names in sorted(files.items()):
        terminalreporter.line(reason, yellow=True)
        for name in sorted(names):
            terminalreporter.line(f"    skipped in {name}")


@pytest.fixture(autouse=True, scope="session")
def away_from_the_users_games(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAGMABOARD_HOME", str(tmp_path_factory.mktemp("home")))
        yield
