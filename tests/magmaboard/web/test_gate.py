import logging
import socket

import aiohttp
import pytest

from magmaboard.web.access import Access
from tests.magmaboard.web.served import ask, closing_of, in_a_loop, serve, view_of

ROUTES = [
    ("GET", "/"),
    ("GET", "/static/main.js"),
    ("GET", "/socket"),
    ("GET", "/download/record?name=a"),
    ("POST", "/upload/record"),
]


async def statuses(browser, **headers):
    return {(await browser.request(method, path, headers=headers)).status for method, path in ROUTES}


def path_of(link):
    return link[link.index("/join/") :]


@in_a_loop
async def test_on_loopback_the_browser_is_the_owner_without_a_token(tmp_path):
    async with serve(tmp_path) as served:
        assert served.page.owner_link == served.page.address == f"http://127.0.0.1:{served.page.port}/"
        assert served.page.player_link is None
        assert (await view_of(served.browser()))["owner"]


@pytest.mark.parametrize("lan", [False, True])
@pytest.mark.parametrize("name", ["games.example", "localhost.example", "127.0.0.1.example", "a@localhost", "[::1"])
@in_a_loop
async def test_a_foreign_host_name_gets_nothing(tmp_path, lan, name):
    async with serve(tmp_path, lan=lan) as served:
        browser = await served.joined("owner")
        assert await statuses(browser, Host=f"{name}:{served.page.port}") <= {400, 403}


@pytest.mark.parametrize(("lan", "status"), [(False, 403), (True, 200)])
@in_a_loop
async def test_the_machines_own_name_works_only_on_the_home_network(tmp_path, lan, status):
    async with serve(tmp_path, lan=lan) as served:
        browser = await served.joined("owner")
        own = socket.gethostname().partition(".")[0]
        assert (await browser.get("/", headers={"Host": f"{own}.local"})).status == status
        for name in ("localhost", "[::1]", "[::1]:80"):
            assert (await browser.get("/", headers={"Host": name})).status == 200


@pytest.mark.parametrize("origin", ["http://games.example", "http://127.0.0.1:1", "null"])
@in_a_loop
async def test_another_origin_gets_nothing(tmp_path, origin):
    async with serve(tmp_path) as served:
        assert await statuses(served.browser(), Origin=origin) == {403}
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await served.browser().ws_connect("/socket", origin=origin)
        assert served.host.uploads == []


@in_a_loop
async def test_another_site_may_link_to_the_page_and_nothing_more(tmp_path):
    async with serve(tmp_path) as served:
        browser = served.browser()
        link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
        assert (await browser.get("/", headers=link)).status == 200
        assert (await browser.get("/download/record?name=a", headers=link)).status == 403
        assert await statuses(browser, **link | {"Sec-Fetch-Dest": "iframe"}) == {403}


@in_a_loop
async def test_on_the_home_network_a_stranger_gets_nothing(tmp_path):
    async with serve(tmp_path, lan=True) as served:
        stranger = served.browser()
        assert (await stranger.get("/join/" + "x" * 22)).status == 403
        assert await statuses(stranger) == {403}
        assert "QR code" in await (await stranger.get("/")).text()
        assert served.host.calls == {"view": 0, "leds": 0}


@in_a_loop
async def test_each_link_gives_its_own_rights_and_leaves_no_token_about(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    async with serve(tmp_path, lan=True) as served:
        for link, owner in ((served.page.owner_link, True), (served.page.player_link, False)):
            browser = served.browser()
            page = await browser.get(path_of(link))

            assert page.url.path_qs == "/"
            assert page.headers["Referrer-Policy"] == "no-referrer"
            assert "HttpOnly" in page.history[0].headers["Set-Cookie"]
            assert (await view_of(browser))["owner"] is owner
            assert link.rpartition("/")[2] not in caplog.text


@in_a_loop
async def test_an_owner_who_scans_the_players_code_stays_the_owner(tmp_path):
    async with serve(tmp_path, lan=True) as served:
        browser = await served.joined("owner")
        await browser.get(path_of(served.page.player_link))
        assert (await view_of(browser))["owner"]


@in_a_loop
async def test_only_the_owner_is_told_the_owners_link(tmp_path):
    async with serve(tmp_path, lan=True) as served:
        for role in ("owner", "player"):
            page = await (await served.joined(role)).ws_connect("/socket")
            links = (await ask(page, {"do": "share"}))["answer"]

            assert links["player"]["link"] == served.page.player_link
            assert (served.access.token("owner") in str(links)) == (role == "owner")


@in_a_loop
async def test_a_browser_keeps_its_key_and_a_private_link_carries_only_an_invitation(tmp_path):
    async with serve(tmp_path, lan=True) as served:
        laptop, phone = await served.joined("owner"), await served.joined("player")
        key = (await view_of(laptop))["key"]
        await laptop.get("/")
        assert (await view_of(laptop))["key"] == key != (await view_of(phone))["key"]

        links = (await ask(await laptop.ws_connect("/socket"), {"do": "share", "key": "x" * 16}))["answer"]
        await phone.get(path_of(links["private"]["link"]))

        view = await view_of(phone)
        assert (view["key"] == key, view["invitation"], view["owner"]) == (False, "x" * 16, False)


@in_a_loop
async def test_the_open_door_makes_one_browser_the_owner(tmp_path):
    async with serve(tmp_path, lan=True) as served:
        owner, first, second = await served.joined("owner"), served.browser(), served.browser()
        served.access.open_door()

        assert [(await browser.get("/")).status for browser in (owner, first, second)] == [200, 200, 403]
        assert (await view_of(first))["owner"]


@in_a_loop
async def test_a_renewal_shuts_out_pages_that_are_open(tmp_path):
    async with serve(tmp_path, lan=True, beat=0.05) as served:
        browser = await served.joined("owner")
        busy, idle = await browser.ws_connect("/socket"), await browser.ws_connect("/socket")

        Access(tmp_path).renew()
        await busy.send_json({"id": 1, "action": {"do": "undo"}})

        assert [(await closing_of(page)).data for page in (busy, idle)] == [4001, 4001]
        assert served.host.actions == []
        assert await statuses(browser) == {403}
