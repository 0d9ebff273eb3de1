"""The files of a healthy Pi, for each model and release. They are made up, not copied from a Pi."""

import errno
import shutil
from dataclasses import dataclass

from hw.events import Snapshot
from magmaboard.doctor.account import READ, WRITE, Account
from magmaboard.doctor.machine import Machine

MODELS = {
    "pi4": "Raspberry Pi 4 Model B Rev 1.5",
    "pi5": "Raspberry Pi 5 Model B Rev 1.0",
    "zero2": "Raspberry Pi Zero 2 W Rev 1.0",
}
RELEASES = {"bookworm": 12, "trixie": 13}
GROUPS = {"root": 0, "kmem": 15, "dialout": 20, "video": 44, "spi": 999, "i2c": 998, "gpio": 997}
UID = 1000
LABELS = {"pi4": "pinctrl-bcm2711", "pi5": "pinctrl-rp1", "zero2": "pinctrl-bcm2835"}
CONFIG = "#dtparam=i2c_arm=on\n#dtparam=i2s=on\ndtparam=spi=on\ndtparam=audio=on\n[cm4]\notg_mode=1\n[all]\n"


class WorkingRig:
    """Stands for a Pico that is only listed. Those that are asked about their parts are in test_on_pico.py."""

    has_display, can_measure = True, False

    def poll(self, now):
        return [Snapshot(now, {})]

    def close(self):
        pass


@dataclass(frozen=True)
class Described(Machine):
    """Only root can give a file away, so who owns what is kept in a table, and opening a device goes by that."""

    tree: "Tree" = None

    def ownership(self, path):
        return self.tree.owners.get(path, (UID, UID, path.stat().st_mode))

    def open_error(self, device, access=READ | WRITE):
        if error := super().open_error(device, access):
            return error
        if not self.tree.login().may(access, self.ownership(self.path(device))):
            return errno.EACCES
        return errno.EPERM if device == "/dev/mem" and self.tree.uid else None

    def is_listed_by_ws281x(self):
        return self.tree.listed

    def open_bridge(self, board, port):
        return WorkingRig()


class Tree:
    def __init__(self, root, model="pi4", release="bookworm"):
        self.root, self.home, self.owners, self.picos = root, root / "home/pi/data", {}, []
        self.uid, self.gids, self.processor = UID, set(GROUPS.values()) - {0}, "aarch64"
        self.listed, self.unit = True, {}
        self.home.mkdir(parents=True)
        self.write("/etc/os-release", f'PRETTY_NAME="Debian GNU/Linux {RELEASES[release]} ({release})"\n')
        self.write("/etc/passwd", f"root:x:0:0::/root:/bin/bash\npi:x:{UID}:{UID}::/home/pi:/bin/bash\n")
        self.join()
        if model:
            self._make_pi(model, release)

    def _make_pi(self, model, release):
        self.write("/proc/device-tree/model", MODELS[model] + "\0")
        self.write("/boot/firmware/config.txt", CONFIG)
        self.write("/sys/class/hwmon/hwmon0/name", "cpu_thermal\n")
        self.write("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        self.write("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
        self.throttled(0)
        self.device("/dev/gpiochip0", "gpio", label=LABELS[model])
        self.device("/dev/i2c-1", "i2c")
        self.device("/dev/spidev0.0", "spi")
        self.device("/dev/spidev0.1", "spi")
        self.install("lgpio", "_lgpio", "smbus2")
        if model == "pi5":
            self.device("/dev/pio0", "gpio")
            self.install(
                "neopixel_write", "gpiod", "adafruit_blinka_raspberry_pi_pwm", "adafruit_raspberry_pi5_neopixel_write"
            )
        else:
            self.install("_rpi_ws281x")
            self.device("/dev/mem", "kmem")
            self.device("/dev/vcio", "video")
        if model == "pi5":
            self.device("/dev/gpiochip0", "gpio", label="gpio-brcmstb@107d508500")
            self.device(f"/dev/gpiochip{4 if release == 'bookworm' else 15}", "gpio", label=LABELS[model])
        self.service(
            LoadState="loaded",
            ActiveState="active",
            UnitFileState="enabled",
            MainPID=0,
            User="pi",
            Environment=f"MAGMABOARD_HOME={self.home} PYTHONUNBUFFERED=1",
            SupplementaryGroups="kmem video",
            AmbientCapabilities="cap_sys_rawio",
            CapabilityBoundingSet="cap_sys_rawio",
        )
        self.join("dialout", "gpio", "spi", "i2c")
        self.run_companion()

    def program(self, name, script):
        self.write(f"/usr/bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def service(self, **properties):
        self.unit |= properties
        self.program("systemctl", "\n".join(f"echo '{key}={value}'" for key, value in self.unit.items()))

    def join(self, *groups):
        """Make these the groups that list pi in /etc/group."""
        self.write("/etc/group", "".join(f"{n}:x:{gid}:{'sam,pi' * (n in groups)}\n" for n, gid in GROUPS.items()))

    def login(self):
        return Account(self.uid, frozenset(self.gids))

    def write(self, name, text=""):
        path = self.root / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def remove(self, name):
        path = self.root / name.lstrip("/")
        shutil.rmtree(path) if path.is_dir() else path.unlink()

    def device(self, name, group, mode=0o660, label=""):
        self.owners[self.write(name, label)] = 0, GROUPS[group], mode

    def install(self, *modules):
        for module in modules:
            self.write(f"/site/{module}.py", "raise SystemExit('The doctor must not import this.')")

    def configure(self, lines):
        self.write("/boot/firmware/config.txt", CONFIG + lines)

    def throttled(self, flags):
        self.program("vcgencmd", f"echo throttled={flags:#x}")

    def run_companion(self):
        self.write("/proc/locks", f"1: FLOCK  ADVISORY  WRITE 612 b3:02:{self.home.stat().st_ino} 0 EOF\n")

    def machine(self):
        def find(port, serial_number):
            return [p for p in self.picos if port in (None, p.port) and serial_number in (None, p.serial_number)]

        site = [str(self.root / "site")]
        return Described(self.root, self.login(), site, self.processor, find, self)
