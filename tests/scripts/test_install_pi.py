"""The installer, run on a scratch root, and its unit, judged by systemd itself."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

import seeds
from magmaboard.store.home import chosen_board
from tests import needs
from tests.scripts.scratch_pi import CLONE, ScratchPi

pytestmark = pytest.mark.real_clock

PRIVILEGE = "etc/systemd/system/magmaboard.service.d/leds.conf"
NO_AUDIO = "etc/modprobe.d/magmaboard.conf"


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


def complaints(unit):
    needs.program("systemd-analyze")
    done = subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", unit], capture_output=True, text=True)
    # A key that systemd does not know is only a warning, so its words count as well as its status.
    return [line for line in done.stderr.splitlines() if "magmaboard" in line] + ["failed"] * bool(done.returncode)


def test_a_pico_board_needs_no_compiler_and_no_privilege(pi):
    done = pi.install("--board", "volcano-pico")

    assert pi.calls("apt-get install") == ["apt-get install -y python3-venv polkitd python3-lgpio"]
    assert pi.calls("venv-python -m pip") == [f"venv-python -m pip install --disable-pip-version-check {CLONE}"]
    assert pi.calls("systemctl") == [
        f"systemctl {w}" for w in ("daemon-reload", "enable magmaboard", "restart magmaboard")
    ]
    assert pi.calls("usermod") == [f"usermod -aG {group} pi" for group in ("dialout", "gpio", "spi")]
    assert chosen_board(pi.data) == ("volcano-pico", False) and not pi.calls("raspi-config")
    assert list(pi.files("etc/systemd", "etc/modprobe.d")) == ["etc/systemd/system/magmaboard.service"]
    assert {"User=pi", "CapabilityBoundingSet=", "Restart=on-failure"} <= set(pi.unit.read_text().splitlines())
    assert "--board" not in pi.unit.read_text()
    assert complaints(pi.unit) == []
    for words in ("http://kitchen.local:8525/", "http://192.0.2.7:8525/", "magmaboard link", "magmaboard flash"):
        assert words in done.stdout


def test_pwm_gets_one_capability_which_is_taken_back_with_the_board(pi):
    (pi.root / "sys/module/snd_bcm2835").mkdir(parents=True)

    done = pi.install("--board=volcano-rfid")

    assert "AmbientCapabilities=CAP_SYS_RAWIO\n" in (pi.root / PRIVILEGE).read_text()
    assert NO_AUDIO in pi.files("etc")
    assert pi.calls("raspi-config") == ["raspi-config nonint do_spi 0", "raspi-config nonint do_i2c 0"]
    assert "rpi_ws281x" in pi.calls("venv-python -m pip")[-1] and "build-essential" in pi.calls("apt-get")[-1]
    assert "analogue audio goes off and SPI comes on" in done.stdout
    assert complaints(pi.unit) == []

    (pi.root / PRIVILEGE).write_text("[Service]\nAmbientCapability=CAP_SYS_RAWIO\n")
    assert complaints(pi.unit)

    pi.install("--board", "volcano-pico")
    assert not [name for name in pi.files("etc") if "leds" in name or name == NO_AUDIO]


def test_the_rule_lets_the_services_account_power_off_and_nothing_else(pi):
    pi.install()
    pi.install("--user", "games")
    verbs = ["power-off", "power-off-multiple-sessions", "power-off-ignore-inhibit", "reboot", "halt", "suspend"]
    actions = [f"org.freedesktop.login1.{verb}" for verb in verbs] + ["org.freedesktop.systemd1.manage-units"]
    script = f"""
        const rules = [], polkit = {{Result: {{YES: "yes"}}, addRule: rule => rules.push(rule)}};
        {(pi.root / "etc/polkit-1/rules.d/50-magmaboard.rules").read_text()}
        for (const user of ["pi", "games"]) for (const id of {json.dumps(actions)}) for (const rule of rules)
            if (rule({{id}}, {{user}})) console.log(user, id, rule({{id}}, {{user}}));
    """
    needs.program("node")

    answers = subprocess.run(["node", "-e", script], capture_output=True, text=True, check=True).stdout

    assert answers.splitlines() == [f"games {action} yes" for action in actions[:2]]
    assert "MAGMABOARD_HALT=logind" in pi.unit.read_text().split()


def test_a_display_on_the_pi_gets_i2c_but_no_compiler_and_never_holds_up_the_rest(pi):
    wiring = 'shape = "volcano"\n[switches]\npins = [4]\nsites = "a1"\n[display]\nsda = 2\nscl = 3\n'
    (pi.root / "mine.toml").write_text(wiring)

    assert "so that I2C comes on" in pi.install("--board", "mine.toml").stdout
    assert pi.calls("raspi-config") == ["raspi-config nonint do_i2c 0"] and pi.calls("usermod -aG i2c pi")
    assert "smbus2" in pi.calls("venv-python -m pip")[-1] and "build-essential" not in pi.calls("apt-get")[-1]
    # Any of these would close every device that the unit does not list.
    assert not re.search(r"^(DeviceAllow|DevicePolicy|PrivateDevices|ProtectClock)=", pi.unit.read_text(), re.MULTILINE)

    pi.stand_in("raspi-config", "exit 1")
    assert "I2C could not be switched on" in pi.install().stderr and pi.calls("systemctl restart")

    (pi.root / "dev").mkdir()
    (pi.root / "dev/i2c-1").touch()
    assert "reboot" not in pi.install().stdout and not pi.calls("raspi-config")


def test_expanders_on_the_pi_need_i2c_with_or_without_a_display(pi):
    (pi.root / "mine.toml").write_text(
        'shape = "volcano"\n[expanders]\nsda = 2\nscl = 3\naddresses = [32]\nsites = "a1"'
    )

    assert "so that I2C comes on" in pi.install("--board", "mine.toml").stdout
    assert pi.calls("usermod -aG i2c pi") and "smbus2" in pi.calls("venv-python -m pip")[-1]

    pi.stand_in("raspi-config", "exit 1")
    assert "the board's sensors need it" in pi.install(status=2).stderr


def test_a_pi_5_gets_the_pio_libraries_and_no_privilege(tmp_path):
    pi = ScratchPi(tmp_path, "pi5")

    pi.install("--board", "chess-hall")

    libraries = pi.calls("venv-python -m pip")[-1]
    assert all(name in libraries for name in ("Adafruit-Blinka>", "Pi5-Neopixel", "gpiod", "Raspberry-Pi-PWM"))
    assert "rpi_ws281x" not in libraries
    assert not {PRIVILEGE, NO_AUDIO} & set(pi.files("etc"))
    assert b'"*-pio", GROUP="gpio"' in pi.files("etc")["etc/udev/rules.d/70-magmaboard.rules"]


def test_a_board_file_is_copied_once_and_never_over_another(pi):
    text = (seeds.FOLDER / "boards/volcano-hall.toml").read_text().replace("pin = 18", "pin = 10")
    (pi.root / "My Board.toml").write_text(text)

    pi.install("--board", "My Board.toml")
    pi.install("--board", "./My Board.toml")
    assert chosen_board(pi.data) == ("my-board", False)
    assert not {PRIVILEGE, NO_AUDIO} & set(pi.files("etc")) and pi.calls("raspi-config")

    (pi.root / "My Board.toml").write_text(text + "# rewired\n")
    pi.install("--board", "My Board.toml")
    assert chosen_board(pi.data) == ("my-board-2", False)
    assert (pi.data / "boards/my-board.toml").read_text() == text


def test_running_it_again_changes_nothing_and_removing_it_keeps_the_data(pi):
    pi.install("--board", "volcano-hall", "--port", "9000")
    (pi.data / "games.db").write_text("every game")
    (pi.root / PRIVILEGE).with_name("override.conf").write_text("[Service]\nNice=-5\n")
    before, data = pi.files("etc", "usr", "home"), pi.files("home")

    pi.install(SUDO_USER="games")
    assert pi.files("etc", "usr", "home") == before
    assert not pi.calls("apt-get", "python3 -m venv")

    assert str(pi.data) in pi.install("--remove").stdout
    assert pi.calls("systemctl")[0] == "systemctl disable --now magmaboard"
    assert pi.files("home") == data
    left = pi.files("etc/systemd", "etc/udev", "etc/polkit-1", "usr", "opt")
    assert [name.rpartition("/")[2] for name in left] == ["override.conf"]


def test_an_update_goes_on_past_a_broken_board_file_and_a_new_python(pi):
    pi.install("--board", "volcano-hall")
    (pi.data / "settings.toml").write_text("board = ")
    next((pi.root / "opt/magmaboard/venv/lib").iterdir()).rename(pi.root / "opt/magmaboard/venv/lib/python3.9")
    before = pi.files("etc", "home")

    assert "settings.toml" in pi.install().stderr
    assert pi.calls("python3 -m venv") and pi.calls("systemctl restart")
    assert pi.files("etc", "home") == before


def test_a_failed_download_leaves_the_service_as_it_was(pi):
    pi.install()
    before = pi.files("etc", "usr", "home")
    pi.stand_in("venv-python", "exit 1")

    assert "Check the network" in pi.install("--port", "9000", status=2).stderr
    assert pi.files("etc", "usr", "home") == before and not pi.calls("systemctl")


@pytest.mark.parametrize(
    ("words", "environment", "message"),
    [
        ("--board volcano-pcio", {}, "volcano-pico"),
        ("--board volcano-hall", {}, "this is not a Pi"),
        ("--board", {}, "needs a value"),
        ("--port 80", {}, "from 1024 to 65535"),
        ("--bored x", {}, "not an option"),
        ("--user sam", {}, "no user sam"),
        ("", {"SUDO_USER": "root"}, "must not run as root"),
        ("", {"AS_UID": "1000"}, "needs root"),
    ],
)
def test_a_mistake_is_named_and_no_service_is_made(tmp_path, words, environment, message):
    host = ScratchPi(tmp_path, None)

    assert message in host.install(*words.split(), status=2, **environment).stderr
    assert not host.unit.exists() and not host.calls("systemctl", "usermod")


def test_the_units_command_serves_the_page_and_the_command_line_finds_its_data(pi):
    pi.install("--port", "9000", "--user", "games")
    unit = dict(line.split("=", 1) for line in pi.unit.read_text().splitlines() if "=" in line)
    environment = dict(pair.split("=") for pair in unit["Environment"].split())
    # The same command, but kept to loopback and a free port.
    words = [word for word in shlex.split(unit["ExecStart"].replace("9000", "0")) if word != "--lan"]
    environment = os.environ | environment | {"ROOT": str(pi.root), "PYTHON": sys.executable}

    with subprocess.Popen(
        words, cwd=unit["WorkingDirectory"], env=environment, stdout=subprocess.PIPE, text=True
    ) as service:
        try:
            address = next(line for line in service.stdout if "The page is at" in line).split()[-1]
            assert build_opener(ProxyHandler({})).open(address).status == 200
        finally:
            service.send_signal(signal.SIGTERM)
    assert service.returncode == 0

    assert json.loads(pi.command("games", "--json", AS_UID="1001").stdout)["title"] == "Magma"
    link = pi.command("link").stdout
    assert pi.calls("runuser -u games")
    assert (
        f":9000/join/{json.loads((pi.root / 'home/games/.local/share/magmaboard/access.json').read_text())['owner']}"
        in link
    )


def test_flashing_stops_the_service_and_starts_it_again_even_if_it_fails(pi):
    pi.install()

    done = pi.command("flash", "--port", "ttyACM9", AS_UID="1000")

    assert (done.returncode, "no Pico at ttyACM9" in done.stderr) == (2, True)
    assert [call.split()[1:3] for call in pi.calls("sudo", "venv-magmaboard")] == [
        ["systemctl", "stop"],
        ["flash", "--port"],
        ["systemctl", "start"],
    ]
