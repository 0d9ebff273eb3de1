import asyncio

import aiohttp
import pytest

from tests.magmaboard.web.served import ask, closing_of, in_a_loop, next_with, serve, until, view_of


@in_a_loop
async def test_an_action_brings_its_view_before_its_answer_and_reaches_other_pages(tmp_path):
    async with serve(tmp_path) as served:
        mine, other = [await served.browser().ws_connect("/socket") for _ in range(2)]
        for page in (mine, other):
            await next_with(page, "leds")

        await mine.send_json({"id": 7, "action": {"do": "undo", "at": 0}})

        assert (await mine.receive_json())["view"]["stamp"] == 1
        assert await mine.receive_json() == {"id": 7, "answer": {"done": "undo"}}
        assert (await other.receive_json())["view"]["stamp"] == 1
        assert served.host.actions == [{"do": "undo", "at": 0}]


@in_a_loop
async def test_refusals_and_faults_are_answered_and_the_page_goes_on(tmp_path):
    async with serve(tmp_path) as served:
        page = await served.browser().ws_connect("/socket")

        assert (await ask(page, {"do": "refused"}))["error"] == "Not now."
        assert "private detail" not in (await ask(page, {"do": "crash"}))["error"]
        assert (await ask(page, {"do": "undo"}))["answer"] == {"done": "undo"}


@pytest.mark.parametrize(
    "text",
    ["", "hello", "[]", '{"id":1}', '{"id":1,"action":{"do":5}}', '{"id":1,"action":{"do":"a","n":NaN}}', "[" * 60_000],
    ids=range(7),
)
@in_a_loop
async def test_a_malformed_message_never_reaches_the_host(tmp_path, text):
    async with serve(tmp_path) as served:
        page = await served.browser().ws_connect("/socket")
        await page.send_str(text)

        assert "must be JSON" in (await next_with(page, "error"))["error"]
        assert served.host.actions == []


@in_a_loop
async def test_an_oversized_message_closes_the_socket(tmp_path):
    async with serve(tmp_path) as served:
        page = await served.browser().ws_connect("/socket")
        assert "answer" in await ask(page, {"do": "new", "name": "x" * 63 * 1024})

        await page.send_json({"id": 2, "action": {"do": "new", "name": "x" * 64 * 1024}})

        assert (await closing_of(page)).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        assert len(served.host.actions) == 1


@in_a_loop
async def test_actions_beyond_the_rate_are_refused_for_that_page_alone(tmp_path):
    async with serve(tmp_path, burst=3, actions_a_second=0.001) as served:
        hasty, calm = [await served.browser().ws_connect("/socket") for _ in range(2)]

        answers = [await ask(hasty, {"do": "turn"}) for _ in range(4)]

        assert ["answer" in answer for answer in answers] == [True, True, True, False]
        assert "Slow down" in answers[-1]["error"]
        assert "answer" in await ask(calm, {"do": "turn"})


@in_a_loop
async def test_a_page_beyond_the_limit_is_told_why_and_joins_when_there_is_room(tmp_path):
    async with serve(tmp_path, pages=1) as served:
        first = await served.browser().ws_connect("/socket")
        await next_with(first, "view")

        assert "Close one" in (await closing_of(await served.browser().ws_connect("/socket"))).extra

        await first.close()
        assert (await view_of(served.browser()))["stamp"] == 0


@in_a_loop
async def test_nothing_is_sent_twice_and_a_flurry_of_changes_is_one_view(tmp_path):
    async with serve(tmp_path, frame=0.002, beat=60) as served:
        host = served.host
        page = await served.browser().ws_connect("/socket")
        await next_with(page, "leds")
        host.changed()
        frames = host.calls["leds"]
        await until(lambda: host.calls["leds"] > frames + 10)

        for _ in range(100):
            host.advance()
        assert (await page.receive_json())["view"]["stamp"] == 100
        host.lights = {"c3": (255, 0, 0)}
        assert await page.receive_json() == {"leds": {"c3": [255, 0, 0]}}
        assert host.calls["view"] == 3


@in_a_loop
async def test_views_go_on_when_the_lights_fail(tmp_path, caplog):
    async with serve(tmp_path, frame=0.001) as served:
        served.host.lights = None
        page = await served.browser().ws_connect("/socket")
        await next_with(page, "view")
        await until(lambda: served.host.calls["leds"] > 3)

        served.host.advance()

        assert (await next_with(page, "view"))["view"]["stamp"] == 1
        assert caplog.text.count("The lights for the page failed") == 1


@in_a_loop
async def test_with_no_page_open_the_host_is_never_asked(tmp_path):
    async with serve(tmp_path, frame=0.001) as served:
        idle = asyncio.all_tasks()
        await view_of(browser := served.browser())
        await browser.close()
        await until(lambda: asyncio.all_tasks() == idle)
        calls = dict(served.host.calls)

        served.host.advance()

        assert (asyncio.all_tasks(), served.host.calls) == (idle, calls)


@in_a_loop
async def test_a_stalled_page_holds_up_nobody_and_later_skips_to_the_newest_view(tmp_path):
    async with serve(tmp_path, frame=0.001, stall=60) as served:
        served.host.padding = "x" * 500_000
        stalled, awake = [await served.browser().ws_connect("/socket") for _ in range(2)]

        for stamp in range(1, 101):
            served.host.advance()
            while (await next_with(awake, "view"))["view"]["stamp"] < stamp:
                pass

        seen = []
        while 100 not in seen:
            seen.append((await next_with(stalled, "view"))["view"]["stamp"])
        assert seen[-2] < 60


@in_a_loop
async def test_a_page_that_stays_stalled_gives_up_its_place(tmp_path):
    async with serve(tmp_path, frame=0.001, stall=0.05, pages=1) as served:
        served.host.padding = "x" * 1_000_000
        stalled = await served.browser().ws_connect("/socket")
        browser = served.browser()

        while True:
            served.host.advance()
            async with browser.ws_connect("/socket") as page:
                if (await page.receive()).type is aiohttp.WSMsgType.TEXT:
                    break

        assert (await closing_of(stalled)).type is not aiohttp.WSMsgType.CLOSE
