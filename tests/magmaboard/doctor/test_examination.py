"""Each fault is made in a healthy tree, and must be the only one found."""

import os
from collections import namedtuple
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

from hw.flashing import Found
from magmaboard.doctor.examination import examine
from magmaboard.doctor.machine import Machine
from magmaboard.doctor.needs import needs_of
from magmaboard.store.home import choose_board, sole_user_of
from magmaboard.store.presets import Presets
from tests import needs
from tests.magmaboard.doctor.trees import GROUPS, MODELS, RELEASES, Tree

PICO = Found("/dev/ttyACM0", "e661aa", "pico-e661", 1)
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

    # SPI is on only for the boards that use it, as the installer leaves a new Pi.
    uses_spi = {name: needs_of(Presets().board(name), pi.machine()).spi for name in Presets().paths("boards")}
    assert [fault for board, spi in uses_spi.items() if spi for fault in said(pi, board)] == []
    pi.remove("/dev/spidev0.0")
    assert [fault for board, spi in uses_spi.items() if not spi for fault in said(pi, board)] == []
    assert pi.machine().model in said(pi, None, "ok")[0]


def without_gpio_group(pi):
    pi.join("spi", "i2c")
    pi.device("/dev/pio0", "spi")


def run_with_groups(pi, *groups, capabilities="0000000000020000"):
    pi.service(MainPID=612)
    gids = " ".join(str(GROUPS[group]) for group in groups)
    ids = "\t1000" * 4
    pi.write(
        "/proc/612/status", f"Name:\tmagmaboard\nUid:{ids}\nGid:{ids}\nGroups:\t{gids} \nCapEff:\t{capabilities}\n"
    )


def spidev_that_does_not_open(pi):
    pi.remove("/dev/spidev0.1")
    (pi.root / "dev/spidev0.1").mkdir()


def lgpio_for_another_processor(pi):
    pi.remove("/site/_lgpio.py")
    pi.write(f"/site/_lgpio{EXTENSION_SUFFIXES[0]}", "\x7fELF")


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
        (spidev_that_does_not_open, "/dev/spidev0.1 cannot be opened"),
        (lgpio_for_another_processor, "does not load"),
        (without_gpio_group, "belongs to the group gpio. Run `sudo scripts/install-pi`"),
        (lambda pi: pi.device("/dev/spidev0.1", "dialout", 0o640), "udev rule"),
        (lambda pi: pi.throttled(0x50005), "too low now"),
        (lambda pi: pi.throttled(0x50000), "too low since it started"),
        (lambda pi: pi.write("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n"), "too low now"),
        (lambda pi: pi.configure("dtoverlay=w1-gpio\n"), "1-Wire is on, and takes the pins of readers.address (4)"),
        (lambda pi: pi.owners.update({pi.write("/home/pi/data/games.db"): (0, 0, 0o644)}), "chown -R"),
        (lambda pi: pi.owners.update({pi.home: (1000, 1000, 0o600)}), "u+rwX"),
        (lambda pi: pi.service(ActiveState="failed"), "started by hand. Run `sudo systemctl start magmaboard`"),
        (lambda pi: pi.remove("/proc/locks"), "has not opened its data"),
    ],
)
def test_a_fault_is_named_with_its_remedy_on_every_pi(pi, damage, words):
    damage(pi)
    assert words in only_fault(pi)

    pi.uid = 0
    assert words in only_fault(pi), "root's own rights must hide nothing that stops the service"


def test_a_running_service_is_judged_by_the_rights_that_it_started_with(tmp_path):
    pi = Tree(tmp_path)
    run_with_groups(pi, "gpio", "spi", "i2c", "kmem", "video")
    assert said(pi, "volcano-hall") == []

    run_with_groups(pi, "spi", "i2c", "kmem", "video")
    assert "systemctl restart magmaboard" in only_fault(pi)

    run_with_groups(pi, "gpio", "spi", "i2c", "kmem", "video", capabilities="0000000000010000")
    assert "the service may not use /dev/mem" in only_fault(pi)


def test_without_the_service_this_login_is_judged(tmp_path):
    pi = Tree(tmp_path, "pi5")
    pi.gids.remove(GROUPS["gpio"])
    pi.device("/dev/pio0", "spi")
    assert said(pi, "volcano-hall") == []

    pi.service(LoadState="not-found")
    assert "Log out and in again" in only_fault(pi)
    pi.join()
    assert "usermod -aG gpio pi" in only_fault(pi)


@pytest.mark.parametrize("model", ["pi4", "zero2"])
@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda pi: pi.device("/dev/vcio", "root", 0o600), "/dev/vcio is not open to the group video"),
        (lambda pi: pi.remove("/dev/vcio"), "there is no /dev/vcio"),
        (lambda pi: pi.device("/dev/mem", "kmem", 0o640), "/dev/mem is not open to the group kmem"),
        (lambda pi: pi.service(SupplementaryGroups="kmem"), "The service may not use /dev/vcio"),
        (lambda pi: pi.service(AmbientCapabilities=""), "the service may not use /dev/mem"),
        (lambda pi: pi.service(CapabilityBoundingSet=""), "the service may not use /dev/mem"),
    ],
)
def test_pwm_needs_both_devices_open_to_the_service(tmp_path, model, damage, words):
    pi = Tree(tmp_path, model)
    pi.uid = 0
    damage(pi)

    assert words in only_fault(pi)


@pytest.mark.parametrize("pin", [18, 10])
def test_a_revision_that_rpi_ws281x_lacks_is_not_sent_to_another_pin(tmp_path, pin):
    pi = Tree(tmp_path)
    pi.listed = False
    pi.service(AmbientCapabilities="")

    fault = only_fault(pi, changed(pi, "volcano-hall", "leds", pin=pin))

    assert "does not know this revision" in fault and "Pico" in fault and "pin 10" not in fault


@pytest.mark.skipif(Machine.here().model is not None, reason="the library may list this Pi")
def test_the_real_rpi_ws281x_is_asked_and_does_not_list_a_computer_that_is_no_pi():
    needs.rpi_ws281x()
    assert Machine.here().has_library("_rpi_ws281x") and not Machine.here().is_listed_by_ws281x()


def test_a_real_device_is_opened():
    assert Machine.here().refusal(os.devnull, "root") is None
    assert "Is a directory" in Machine.here().refusal("/dev", "root")[0]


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
    assert said(pi, board) == [] and any("vcgencmd get_config" in note for note in said(pi, board, "note"))

    pi.program("vcgencmd", 'echo "$2=200"')
    assert "Restart the Pi" in only_fault(pi, board)
    pi.program("vcgencmd", f"echo {line}")
    assert "LED timing: The core clock is steady. None" in said(pi, board, "ok")


@pytest.mark.parametrize("model", ["pi4", "zero2"])
def test_pwm_needs_privilege_and_its_library(tmp_path, model):
    pi = Tree(tmp_path, model)
    pi.service(LoadState="not-found")
    assert "pi may not use /dev/mem" in only_fault(pi)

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


@pytest.mark.parametrize(("release", "chip"), [("bookworm", 4), ("trixie", 15)])
def test_a_pi_5s_header_is_found_under_any_number_and_rpi_ws281x_is_refused(tmp_path, release, chip):
    pi = Tree(tmp_path, "pi5", release)

    assert f"GPIO: /dev/gpiochip{chip} can be used. None" in said(pi, "volcano-hall", "ok")
    assert "cannot run on a Pi 5" in only_fault(pi, changed(pi, "volcano-hall", "leds", driver="rpi_ws281x"))


def test_a_gpiochip_in_the_board_file_is_taken_unless_it_is_known_not_to_be_the_header(tmp_path):
    pi = Tree(tmp_path, "pi5", "trixie")
    board = Presets(pi.home).save("boards", "mine", Presets().board("volcano-hall").as_data() | {"gpiochip": 0})
    assert "names /dev/gpiochip0, but the header is gpiochip15" in only_fault(pi, board)

    pi.remove("/dev/gpiochip15")
    assert "Set gpiochip in the board file" in only_fault(pi, "volcano-hall")
    assert "GPIO: /dev/gpiochip0 can be used. None" in said(pi, board, "ok")


def test_gpiochips_that_the_doctor_may_not_open_are_a_fault_only_if_the_service_may_not(tmp_path, monkeypatch):
    def refuse(path, *arguments, **options):
        if path.name == "gpiochip0":
            raise PermissionError(13, "Permission denied", str(path))
        return real(path, *arguments, **options)

    pi, real = Tree(tmp_path), Path.open
    monkeypatch.setattr(Path, "open", refuse)
    assert said(pi, "volcano-hall") == [] and "You may not ask the gpiochips" in said(pi, "volcano-hall", "note")[0]

    pi.join("spi")
    assert "The service may not use /dev/gpiochip0" in only_fault(pi, "volcano-hall")


def test_a_picos_port_is_judged_for_the_service_whatever_the_doctor_got_from_it(pi):
    pi.device(PICO.port, "dialout")
    pi.picos = [Found(PICO.port, problem="You may not open it.")]
    pi.gids.clear()
    assert said(pi, "volcano-pico") == [] and "open to the service" in said(pi, "volcano-pico", "note")[0]

    pi.picos, pi.uid = [PICO], 0
    pi.join()
    assert "The service may not use /dev/ttyACM0" in only_fault(pi, "volcano-pico")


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


def test_modem_manager_is_noted_until_the_rule_has_marked_the_port(tmp_path):
    host = Tree(tmp_path, None)
    host.picos = [PICO]
    host.write("/usr/sbin/ModemManager")
    host.write("/etc/udev/rules.d/70-magmaboard.rules", 'ENV{ID_MM_DEVICE_IGNORE}="1"')
    assert "70-magmaboard.rules" in said(host, "hex-pico", "note")[0]

    host.program("udevadm", f'[ "$3" = {PICO.port} ] && echo ID_MM_DEVICE_IGNORE=1')
    assert said(host, "hex-pico", "note") == []


def test_the_service_is_seen_running_or_using_another_folder(pi):
    assert "service: It is running, and starts with the computer. None" in said(pi, None, "ok")

    pi.service(UnitFileState="disabled", ExecStart="{ path=/opt/other/bin/magmaboard ; argv[]=magmaboard play }")
    disabled, elsewhere, _ = said(pi, None, "note")
    assert "systemctl enable" in disabled and "runs from /opt/other," in elsewhere

    pi.service(Environment="MAGMABOARD_HOME=/srv/games PYTHONUNBUFFERED=1")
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


def test_a_data_directory_on_an_overlay_in_ram_is_a_fault(tmp_path):
    host = Tree(tmp_path, None)
    host.write("/proc/self/mounts", "tmpfs /rw tmpfs rw 0 0\noverlay / overlay rw,lowerdir=/ro,upperdir=/rw/up 0 0\n")

    assert "Games will not be kept" in only_fault(host, None)


def test_a_data_directory_that_is_a_file_or_full_is_a_fault_and_a_missing_one_is_not_made(tmp_path, monkeypatch):
    host = Tree(tmp_path, None)
    host.remove("/home/pi/data")
    assert said(host, None) == [] and not host.home.exists()

    monkeypatch.setattr("shutil.disk_usage", lambda _: namedtuple("Usage", "free")(3_000_000))
    assert "Only 3 MB" in only_fault(host, None)

    host.write("/home/pi/data")
    assert "is not a folder" in only_fault(host, None)
