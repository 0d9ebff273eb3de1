"""Flashing a Pico that is in BOOTSEL mode, in a made-up tree of sysfs, with real MicroPython once it has its image."""

import json
import os
import struct
import threading
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from firmware_bridge import bootloader, tools
from firmware_bridge.ports import BridgeError
from firmware_bridge.tools import flash
from magmaboard.cli.app import app
from tests.firmware_bridge.real_pico import IDENTITY
from tests.firmware_bridge.test_flash import BarePico

pytestmark = pytest.mark.real_clock

RP2040, ABSOLUTE, RP2350_ARM, RP2350_RISCV, SAMD21 = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0xE48BFF5A, 0x68ED2B88
PICO, PICO_2 = "0003", "000f"
# The name lies across two blocks.
PROGRAM = bytes(250) + b"MicroPython v1" + bytes(600)


def uf2(family, program=PROGRAM):
    pages = [program[at : at + 256] for at in range(0, len(program), 256)]
    return b"".join(
        b"UF2\nWQ]\x9e"
        + struct.pack("<6I", 0x2000, 0x10000000 + 256 * number, 256, number, len(pages), family)
        + page.ljust(476, b"\0")
        + b"0o\xb1\n"
        for number, page in enumerate(pages)
    )


class Host:
    def __init__(self, root):
        self.root, self.port = root, str(root / "dev/ttyACM*")
        self.write("proc/mounts", "/dev/sdaa1 /mnt ext4 rw 0 0\n")
        self.plug("1-1", "sdb", "5567", vendor="0781")

    def write(self, name, text):
        (path := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def plug(self, socket, disk, product, vendor="2e8a"):
        usb = f"sys/bus/usb/devices/{socket}"
        self.write(f"{usb}/idVendor", f"{vendor}\n")
        self.write(f"{usb}/idProduct", f"{product}\n")
        self.write(f"{usb}:1.0/bInterfaceClass", "08\n")
        if disk:
            self.write(f"{usb}/{socket}:1.0/host0/target0:0:0/0:0:0:0/block/{disk}/size", "262144\n")
            self.write(f"dev/{disk}", "")

    def image(self, data):
        (path := self.root / "image.uf2").write_bytes(data)
        return path

    def written(self):
        return [disk.name for disk in self.root.glob("dev/sd*") if disk.stat().st_size]


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(bootloader, "_ROOT", tmp_path)
    return Host(tmp_path)


def test_a_new_pico_gets_micropython_and_then_the_firmware_and_another_pico_is_left_alone(host):
    host.plug("1-2", "sda", PICO)
    host.write("dev/ttyACM0", "another Pico")
    (flash_memory := host.root / "pico").mkdir()
    done = threading.Event()

    def boot_rom():
        while not done.wait(0.02):
            if (host.root / "dev/sda").read_bytes() == uf2(RP2040):
                return (host.root / "dev/ttyACM1").symlink_to(pico.port)
        return None

    with closing(BarePico(flash_memory)) as pico:
        threading.Thread(target=boot_rom).start()
        words = ["flash", "--image", str(host.image(uf2(RP2040))), "--port", host.port, "--json"]
        answer = CliRunner().invoke(app, words).stdout
        done.set()

    assert json.loads(answer)["identity"] == IDENTITY
    assert host.written() == ["sda"] and (host.root / "dev/ttyACM0").read_text() == "another Pico"


@pytest.mark.parametrize("image", [uf2(ABSOLUTE, bytes(512))[:512] + uf2(RP2350_ARM), uf2(RP2350_RISCV)], ids=len)
def test_a_mounted_drive_gets_a_file_and_a_pico_that_does_not_return_is_reported(host, monkeypatch, image):
    monkeypatch.setattr(tools, "_FIRST_START_SECONDS", 0)
    host.plug("1-2", "sda", PICO_2)
    (drive := host.root / "media/RP2350 1").mkdir(parents=True)
    host.write("proc/mounts", f"/dev/sda1 {host.root}/media/RP2350\\0401 vfat rw 0 0\n")

    with pytest.raises(BridgeError, match="Pico 2 did not come back"):
        flash(host.port, image=host.image(image))

    assert [file.read_bytes() for file in drive.iterdir()] == [image] and not host.written()


@pytest.mark.parametrize(
    ("product", "image", "words"),
    [
        (PICO, uf2(RP2350_ARM), "is for a Pico 2, and the board that is plugged in is a Pico\\."),
        (PICO_2, uf2(RP2040), "is for a Pico, and the board that is plugged in is a Pico 2"),
        (PICO, uf2(SAMD21), "another kind of board"),
        (PICO, uf2(RP2040, b"blink"), "other program than MicroPython"),
        (PICO, uf2(RP2040)[:-512], "cut short"),
        (PICO, uf2(RP2040)[:-1], "cut short"),
        (PICO, uf2(RP2040)[:-4] + bytes(4), "damaged"),
        (PICO, b"<!doctype html>", "not a UF2 image"),
        (PICO, b"", "not a UF2 image"),
        ("0005", uf2(RP2040), "No Pico is in BOOTSEL mode"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_image_is_named_and_nothing_is_written(host, product, image, words):
    host.plug("1-2", "sda", product)

    with pytest.raises(BridgeError, match=words):
        flash(host.port, image=host.image(image))

    assert not host.written()


def test_what_stands_between_an_image_and_the_pico_is_named(host):
    def refusal(image):
        with pytest.raises(BridgeError) as error:
            flash(host.port, image=image)
        return str(error.value)

    image = host.image(uf2(RP2040))
    host.plug("1-2", None, PICO)
    assert "A Pico is in BOOTSEL mode" in refusal(None) and "--image" in refusal(None)
    assert "cannot be read" in refusal(Path(os.devnull, "none.uf2"))
    assert "does not show its drive" in refusal(image)

    host.plug("1-2", "sda", PICO)
    (host.root / "dev/sda").unlink()
    assert "/dev/sda, cannot be written" in refusal(image) and not (host.root / "dev/sda").exists()

    host.plug("1-3", "sdc", PICO_2)
    assert "Several Picos are in BOOTSEL mode" in refusal(image)
