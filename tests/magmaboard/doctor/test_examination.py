"""Each fault is made in a healthy tree, and must be the only one found."""

from collections import namedtuple

import pytest

from hw.bridged import Found
from magmaboard.doctor.examination import examine
from magmaboard.doctor.machine import Machine
from magmaboard.store.home import choose_board, sole_user_of
from magmaboard.store.presets import Presets
from tests.magmaboard.doctor.trees import GROUPS, MODELS, RELEASES, Tree

PICO = Found("/dev/ttyACM0", "e661aa", "pico-e661", 1)
UNIT = "/etc/systemd/system/magmaboard.service"
EVERY_PI = [(model, release) for model in MODELS for release in RELEASES]


@pytest.fixture(params=EVERY_PI, ids="-".join)
def pi(request, tmp_path):
    return Tree(tmp_path, *request.param)


def said(tree, board, verdict="fault"):
    found = examine(tree.machine(), tree.home, board)
    assert all(finding.remedy for finding in found if finding.verdict == "fault")
    return [f"{f.check}: {f.words} {f.remedy}" for f in found if f.verdict == verdict]


def only_fault(tree, board="volcano-rfid"):
    [fault] = said(tree, board)
    return fault


def changed(tree, name, table, **keys):
    data = Presets().board(name).as_data()
    data[table] |= keys
    data.pop("buttons")
    return Presets(tree.home).save("boards", "mine", data)


def test_a_healthy_pi_has_no_fault_with_any_shipped_board(pi):
    pi.picos = [PICO]

    assert [fault for board in Presets().paths("boards") for fault in said(pi, board)] == []
    assert pi.machine().model in said(pi, None, "ok")[0]


def without_gpio_group(pi):
    pi.gids.remove(GROUPS["gpio"])
    pi.device("/dev/pio0", "spi")


def joined_spi_just_now(pi):
    pi.gids.remove(GROUPS["spi"])
    pi.write("/etc/group", "spi:x:999:sam,pi\n")


def lgpio_only_in_the_system(pi):
    pi.remove("/site/lgpio.py")
    pi.write("/usr/lib/python3/dist-packages/lgpio.py")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda pi: pi.remove("/site/lgpio.py"), "apt install python3-lgpio"),
        (lambda pi: pi.remove("/site/_lgpio.py"), "empty stub"),
        (lgpio_only_in_the_system, "this Python cannot see it"),
        (lambda pi: pi.remove("/dev/spidev0.1"), "do_spi 0"),
        (lambda pi: pi.device("/dev/spidev0.1", "root", 0o600), "udev rule"),
        (without_gpio_group, "usermod -aG gpio pi"),
        (joined_spi_just_now, "Log out and in again"),
        (lambda pi: pi.throttled(0x50005), "too low now"),
        (lambda pi: pi.throttled(0x50000), "too low since it started"),
        (lambda pi: pi.write("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n"), "too low now"),
        (lambda pi: pi.configure("dtoverlay=w1-gpio\n"), "1-Wire is on, and takes the pins of readers.address (4)"),
        (lambda pi: pi.owners.update({pi.write("/home/pi/data/games.db"): (0, 0, 0o644)}), "chown -R"),
        (lambda pi: pi.write(UNIT), "systemctl start magmaboard"),
    ],
)
def test_a_fault_is_named_with_its_remedy_on_every_pi(pi, damage, words):
    damage(pi)

    assert words in only_fault(pi)


def test_heat_is_not_taken_for_a_weak_supply_and_an_unknown_voltage_is_not_called_good(pi):
    pi.throttled(0x80008)
    assert said(pi, None) == []

    pi.remove("/usr/bin/vcgencmd")
    pi.remove("/sys/class/hwmon")
    assert "voltage cannot be read" in said(pi, None, "note")[0]


def test_a_bridged_board_needs_nothing_of_the_header(pi):
    pi.picos = [PICO]
    pi.remove("/site")
    pi.remove("/dev")

    assert said(pi, "hex-pico") == []


@pytest.mark.parametrize(
    ("model", "card", "clashes"), [("pi4", "Headphones", 1), ("zero2", "vc4hdmi", 0), ("pi5", "vc4hdmi0", 0)]
)
def test_only_analogue_audio_clashes_with_pwm(tmp_path, model, card, clashes):
    pi = Tree(tmp_path, model)
    pi.write("/sys/module/snd_bcm2835/refcnt")
    pi.write("/proc/asound/cards", f" 0 [{card}]: {card}\n")

    assert ["dtparam=audio=off" in fault for fault in said(pi, "volcano-hall")] == [True] * clashes
    assert said(pi, changed(pi, "volcano-hall", "leds", pin=21)) == []
    pi.write("/etc/modprobe.d/magmaboard.conf", "blacklist snd_bcm2835\n")
    assert ["Restart the Pi" in fault for fault in said(pi, "volcano-hall")] == [True] * clashes


def test_i2s_audio_clashes_with_pin_21(tmp_path):
    pi = Tree(tmp_path)
    pi.configure("dtoverlay=hifiberry-dac\n")

    assert "I2S audio" in only_fault(pi, changed(pi, "volcano-hall", "leds", pin=21))


@pytest.mark.parametrize(("model", "line"), [("pi4", "core_freq_min=500"), ("zero2", "core_freq=250")])
def test_leds_on_spi_need_a_steady_clock_in_a_section_that_applies(tmp_path, model, line):
    pi = Tree(tmp_path, model)
    board = changed(pi, "volcano-hall", "leds", pin=10)

    pi.configure(f"[pi5]\n{line}\n")
    assert line in only_fault(pi, board)
    pi.configure("[pi4]\ncore_freq_min=500\n[pi02]\ncore_freq=250 # for the LEDs\n")
    assert said(pi, board) == []


@pytest.mark.parametrize("model", ["pi4", "zero2"])
def test_pwm_needs_privilege_and_its_library(tmp_path, model):
    pi = Tree(tmp_path, model)
    pi.remove(f"{UNIT}.d")
    assert "/dev/mem, which an ordinary user may not use" in only_fault(pi)

    pi.uid = 0
    pi.remove("/site/_rpi_ws281x.py")
    assert "pip install 'rpi_ws281x" in only_fault(pi)
    assert "Only a Pi 5" in only_fault(pi, changed(pi, "volcano-hall", "leds", driver="neopixel", pin=4))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda pi: pi.remove("/dev/pio0"), "full-upgrade"),
        (lambda pi: pi.device("/dev/pio0", "root", 0o600), "/dev/pio0 is not open to the group gpio"),
        (lambda pi: pi.remove("/site/adafruit_raspberry_pi5_neopixel_write.py"), "Pi5-Neopixel"),
        (lambda pi: pi.remove("/site/gpiod.py"), "'gpiod>=2.2.2,<3'"),
    ],
)
def test_a_pi_5_needs_its_pio(tmp_path, release, damage, words):
    damage(pi := Tree(tmp_path, "pi5", release))

    assert words in only_fault(pi)


@pytest.mark.parametrize(("release", "chip"), [("bookworm", 4), ("trixie", 0)])
def test_a_pi_5s_header_is_found_under_either_number_and_rpi_ws281x_is_refused(tmp_path, release, chip):
    pi = Tree(tmp_path, "pi5", release)

    assert f"GPIO: /dev/gpiochip{chip} can be used. None" in said(pi, "volcano-hall", "ok")
    assert "cannot run on a Pi 5" in only_fault(pi, changed(pi, "volcano-hall", "leds", driver="rpi_ws281x"))


def test_spi_that_is_on_takes_its_pins_from_a_board_that_does_not_use_it(pi):
    assert "do_spi 1" in only_fault(pi, changed(pi, "volcano-hall", "chain", load=8))


def test_a_laptop_is_fine_for_a_pico_or_a_simulation_but_not_for_a_pis_pins(tmp_path):
    laptop = Tree(tmp_path, None)
    assert said(laptop, None) == []
    assert "this is not a Pi" in only_fault(laptop, "volcano-hall")

    choose_board(laptop.home, "volcano-hall", simulated=True)
    assert said(laptop, None) == []

    choose_board(laptop.home, "volcano-pico", simulated=False)
    assert "No Pico was found" in only_fault(laptop, None)
    laptop.picos = [PICO]
    assert said(laptop, None) == []


def test_what_is_wrong_with_a_pico_is_told_apart(tmp_path):
    host = Tree(tmp_path, None)
    host.write("/sys/bus/usb/devices/1-1/idVendor", "2e8a\n")
    host.write("/sys/bus/usb/devices/1-1/idProduct", "0003\n")
    assert "waiting for MicroPython" in only_fault(host, "volcano-pico")

    host.picos = [Found("/dev/ttyACM0", "e661aa", problem="It does not answer. Run `magmaboard flash`.")]
    host.device("/dev/ttyACM0", "dialout")
    assert "magmaboard flash" in only_fault(host, "volcano-pico")

    host.gids.clear()
    assert "usermod -aG dialout pi" in only_fault(host, "volcano-pico")

    host.picos.append(Found("/dev/ttyACM1", "b", "pico-b", 1))
    assert said(host, "volcano-pico") == []
    assert "No Pico has serial_number = 'c'" in only_fault(
        host, mine := changed(host, "hex-pico", "bridge", serial_number="c")
    )
    assert ["e661aa" in note for note in said(host, mine, "note")] == [True, False]


def test_modem_manager_is_noted_until_the_rule_keeps_it_away(tmp_path):
    host = Tree(tmp_path, None)
    host.write("/usr/sbin/ModemManager")
    assert "70-magmaboard.rules" in said(host, "hex-pico", "note")[0]

    host.write("/etc/udev/rules.d/70-magmaboard.rules", 'ENV{ID_MM_DEVICE_IGNORE}="1"')
    assert said(host, "hex-pico", "note") == []


def test_the_service_is_seen_running_or_using_another_folder(pi):
    pi.write(UNIT, f"Environment=MAGMABOARD_HOME={pi.home} PYTHONUNBUFFERED=1\n")
    pi.run_companion()
    assert any("companion is running" in words for words in said(pi, None, "ok"))

    pi.write(UNIT, "Environment=MAGMABOARD_HOME=/srv/games PYTHONUNBUFFERED=1\n")
    assert "MAGMABOARD_HOME=/srv/games magmaboard doctor" in said(pi, None, "note")[0]


def test_a_real_lock_on_the_data_directory_is_seen(tmp_path):
    with sole_user_of(tmp_path):
        assert Machine.here().is_locked(tmp_path)
    assert not Machine.here().is_locked(tmp_path)


def test_broken_files_are_faults_and_do_not_stop_the_other_checks(pi):
    pi.write("/home/pi/data/boards/mine.toml", 'shape = "hex"\n[chain]\nlaod = 5\n')
    pi.throttled(1)
    power, board = said(pi, "mine")
    assert "too low" in power and "mine.toml" in board and "laod" in board

    pi.write("/home/pi/data/settings.toml", "board = ")
    assert "settings.toml" in said(pi, None)[1]


def test_a_data_directory_that_is_a_file_or_full_is_a_fault_and_a_missing_one_is_not_made(tmp_path, monkeypatch):
    host = Tree(tmp_path, None)
    host.remove("/home/pi/data")
    assert said(host, None) == [] and not host.home.exists()

    monkeypatch.setattr("shutil.disk_usage", lambda _: namedtuple("Usage", "free")(3_000_000))
    assert "Only 3 MB" in only_fault(host, None)

    host.write("/home/pi/data")
    assert "is not a folder" in only_fault(host, None)
