"""The machine's names and addresses, at home and on its hotspot."""

import socket

import ifaddr
import pytest

from magmaboard.web import network
from magmaboard.web.access import Access
from tests.magmaboard.web.served import in_a_loop, serve


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "_ROOT", tmp_path)
    monkeypatch.setattr(socket, "gethostname", lambda: "Kitchen")

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    return write


@pytest.fixture
def connect(write, monkeypatch):
    def connect(router_on=None, **addresses):
        addresses = {"lo": "127.0.0.1", **addresses}
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        routes = [f"{name}\t0000290A\t00000000" for name in addresses]
        routes += [f"{router_on}\t00000000\t010200C0"] if router_on else []
        write("proc/net/route", "\n".join(["Iface\tDestination\tGateway", *routes]))

    return connect


def test_a_link_follows_the_pi_from_home_to_its_hotspot_and_to_a_cable(connect, tmp_path):
    access = Access(tmp_path)

    connect("wlan0", wlan0="192.0.2.7")
    assert access.player_link(8525).startswith("http://192.0.2.7:8525/join/")
    connect(eth0="169.254.3.4")
    assert access.player_link(8525).startswith("http://kitchen.local:8525/join/")
    connect(docker0="172.17.0.1", wlan0="10.41.0.1")
    assert access.player_link(8525).startswith("http://10.41.0.1:8525/join/")
    connect("eth0", wlan0="10.41.0.1", eth0="192.0.2.8")
    assert access.player_link(8525).startswith("http://192.0.2.8:8525/join/")


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ("# ap_name: other\n", "comitup-471.local"),
        ("ap_name: magmaboard-0815\n", "magmaboard-0815.local"),
        ("AP_NAME = <hostname>-board<nn>\n", "kitchen-board47.local"),
    ],
)
def test_the_name_that_comitup_announces_is_ours(write, settings, name):
    write("var/lib/comitup/comitup.json", '{\n  "id": "4711"\n}')
    assert not network.is_ours(name, lan=True)

    write("etc/comitup.conf", settings)

    assert network.is_ours(name, lan=True) and not network.is_ours(name, lan=False)
    assert not any(
        network.is_ours(other, lan=True) for other in ("other.local", "comitup-999.local", f"{name}.example")
    )


@in_a_loop
async def test_the_page_answers_on_the_hotspot_but_not_to_every_name_that_leads_there(write, tmp_path):
    write("etc/comitup.conf", "ap_name: magmaboard-0815\n")
    async with serve(tmp_path, lan=True) as served:
        browser = await served.joined("owner")
        for name, status in (("10.41.0.1", 200), ("magmaboard-0815.local", 200), ("web.example", 403)):
            assert (await browser.get("/", headers={"Host": f"{name}:{served.page.port}"})).status == status


@pytest.mark.parametrize("router_on", ["wlan0", None])
def test_a_link_names_no_adapter_of_a_container_or_a_vpn(connect, router_on):
    connect(router_on, docker0="172.17.0.1", tailscale0="100.64.0.1", wlan0="192.168.1.20")

    assert network.lan_name() == "192.168.1.20"


def test_the_name_that_avahi_takes_after_a_clash_is_ours(write):
    names = ["kitchen-2.local", "kitchen-12.local", "kitchen-2.example", "larder-2.local"]

    assert [network.is_ours(name, lan=True) for name in names] == [True, True, False, False]
