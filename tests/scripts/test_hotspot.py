"""The installer's --hotspot, on a scratch root."""

import configparser
import runpy
import sys
from types import SimpleNamespace

import pytest

from tests.scripts.scratch_pi import CLONE, ScratchPi

pytestmark = pytest.mark.real_clock

LIBRARY = "usr/lib/python3/dist-packages/NetworkManager.py"
DROP_IN = "etc/systemd/system/comitup.service.d/magmaboard.conf"


@pytest.fixture
def pi(tmp_path):
    pi = ScratchPi(tmp_path)
    pi.stand_in("systemctl", '[ "$*" != "is-active --quiet comitup" ]')
    (pi.root / LIBRARY).parent.mkdir(parents=True)
    (pi.root / LIBRARY).write_text("NM_DEVICE_TYPE_VRF = 31\n")
    return pi


def settings(pi, name="etc/comitup.conf"):
    """Read the file as comitup does, which refuses a key that is given twice."""
    parser = configparser.ConfigParser()
    parser.read_string("[DEFAULT]\n" + (pi.root / name).read_text())
    return dict(parser["DEFAULT"])


def network_calls(pi):
    return [call for call in pi.calls("apt-get", "systemctl") if "comitup" in call or "NetworkManager" in call]


def test_the_hotspot_has_its_own_password_before_comitup_first_starts(pi, tmp_path):
    pi.stand_in("apt-get", '[[ $* != *comitup* ]] || cat "$ROOT/etc/comitup.conf" >"$ROOT/at-first-start"')

    said = pi.install("--hotspot", "--port", "9000").stdout

    first = settings(pi, "at-first-start")
    assert set(first) == {"ap_name", "ap_password"} and 8 <= len(first["ap_password"]) <= 63
    assert all(words in said for words in (*first.values(), "http://10.41.0.1:9000/")) and "reboot" not in said
    assert pi.calls("apt-get")[-1].endswith("comitup -o Dpkg::Options::=--force-confold")
    assert pi.calls("systemctl")[-1] == "systemctl enable --now comitup"
    other = ScratchPi(tmp_path / "other")
    other.install("--hotspot")
    assert settings(other)["ap_password"] != first["ap_password"]


def test_without_the_option_the_network_is_left_alone_even_by_remove(pi):
    pi.install()
    assert not network_calls(pi) and not [name for name in pi.files("etc", "usr") if "comitup" in name]
    pi.install("--hotspot")
    hotspot = {name: text for name, text in pi.files("etc", "usr").items() if "comitup" in name}
    program = hotspot[DROP_IN].decode().rpartition("ExecStart=/")[2].strip()
    assert set(hotspot) == {"etc/comitup.conf", DROP_IN, program}

    pi.install("--hotspot")
    for words in ([], ["--remove"]):
        said = pi.install(*words).stdout
        assert not network_calls(pi) and hotspot.items() <= pi.files("etc", "usr").items()
    assert "The hotspot stays" in said


def test_the_owners_settings_are_kept_and_a_running_comitup_is_not_restarted(pi):
    pi.stand_in("systemctl", "")
    (pi.root / "etc/comitup.conf").write_text("# ap_password: example\nAP_NAME = den\nap_password:\nverbose: 1")

    said = pi.install("--hotspot").stdout

    now = settings(pi)
    assert (now["ap_name"], now["verbose"], len(now["ap_password"])) == ("den", "1", 12)
    assert "Wi-Fi den," in said and "sudo reboot" in said and not pi.calls("systemctl restart comitup")


def test_a_library_that_knows_the_loopback_device_needs_no_starter(pi):
    pi.install("--hotspot")
    (pi.root / LIBRARY).write_text("NM_DEVICE_TYPE_LOOPBACK = 32\n")

    pi.install("--hotspot")

    assert [name for name in pi.files("etc", "usr") if "comitup" in name] == ["etc/comitup.conf"]


def test_the_starter_calls_an_unknown_device_generic(monkeypatch):
    library = SimpleNamespace(device_class={2: "wireless"}.__getitem__, Generic="generic")
    comitup = SimpleNamespace(main=lambda: [library.device_class(kind) for kind in (2, 32)])
    monkeypatch.setattr(sys, "path", [*sys.path])
    for name, module in {"NetworkManager": library, "comitup": comitup, "comitup.comitup": comitup}.items():
        monkeypatch.setitem(sys.modules, name, module)

    with pytest.raises(SystemExit) as ended:
        runpy.run_path(str(CLONE / "scripts/pi/start-comitup"))

    assert ended.value.code == ["wireless", "generic"]


def test_what_would_cut_the_pi_off_or_stop_the_board_is_refused_before_any_change(pi):
    assert "cannot go with --remove" in pi.install("--hotspot", "--remove", status=2).stderr

    (pi.root / "etc/comitup.conf").write_text("web_service: magmaboard.service\n")
    assert "Remove web_service" in pi.install("--hotspot", status=2).stderr

    pi.stand_in("systemctl", "exit 3")
    assert "needs NetworkManager" in pi.install("--hotspot", status=2).stderr
    assert not pi.unit.exists() and not pi.calls("apt-get")


def test_a_comitup_that_does_not_start_is_reported(pi):
    pi.stand_in("systemctl", "[[ $* != *comitup ]]")

    assert "journalctl -u comitup" in pi.install("--hotspot", status=2).stderr
    assert pi.calls("systemctl restart magmaboard")


@pytest.mark.parametrize(("model", "is_old"), [("zero2", True), ("pi4", False), ("pi5", False)])
def test_only_an_older_wifi_chip_goes_without_protected_management_frames(tmp_path, model, is_old):
    pi = ScratchPi(tmp_path, model)
    pi.install()
    assert not (pi.root / "etc/NetworkManager").exists()

    pi.install("--hotspot")

    assert any(b"wifi-sec.pmf=1" in text for text in pi.files("etc").values()) == is_old
