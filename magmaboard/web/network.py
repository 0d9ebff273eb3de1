"""The names by which other devices reach this machine, on the home network or on its own hotspot."""

import ipaddress
import re
import socket
from pathlib import Path

# Endings that no public name server answers for, so no web site can point such a name at us.
_HOME_ENDINGS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")
# comitup gives its hotspot this address, and has no setting for another.
_HOTSPOT = "10.41.0.1"
# Adapters of containers, virtual machines and VPNs, which no phone in the room is behind.
_VIRTUAL = (
    *("docker", "br-", "veth", "podman", "cni", "lxc", "lxd", "virbr", "vmnet", "vboxnet", "bridge1"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)
_ROOT = Path("/")


def lan_name() -> str:
    """Return the address to put in links: a number if possible, since not every phone knows ``.local`` names."""
    import ifaddr

    found = {ip.ip: one for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str)}
    usable = [
        ip for ip in found if not (ipaddress.ip_address(ip).is_loopback or ipaddress.ip_address(ip).is_link_local)
    ]
    routed = re.findall(r"^(\S+)\t00000000\t", _read("proc/net/route"), re.MULTILINE)

    def rank(ip: str) -> tuple[bool, bool, bool]:
        # comitup also runs its hotspot at home, on a Pi that has only a cable. The phones are then behind the router.
        name = found[ip].name
        return name.startswith(_VIRTUAL), name not in routed or ip == _HOTSPOT, ip != _HOTSPOT

    return min(usable, key=rank, default=f"{_own_name()}.local")


def is_ours(name: str, *, lan: bool) -> bool:
    """Whether a request for this host name is meant for us, and not for a web site that resolves to our address."""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        own_names = {_own_name() + ending for ending in _HOME_ENDINGS}
        # After a clash, avahi takes the name with -2, -3 and so on.
        names = {name, re.sub(r"-\d+\.local$", ".local", name)}
        return name == "localhost" or (lan and not names.isdisjoint({*own_names, _comitup_name()}))
    return lan or address.is_loopback


def _own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def _comitup_name() -> str | None:
    """Return the ``.local`` name that comitup announces, on its hotspot and off it, if comitup is installed."""
    settings = _read("etc/comitup.conf")
    if not settings:
        return None
    chosen = re.search(r"^[ \t]*ap_name[ \t]*[:=][ \t]*(\S+)", settings, re.MULTILINE | re.IGNORECASE)
    number = re.search(r'"id": *"(\d+)"', _read("var/lib/comitup/comitup.json"))
    name = chosen[1] if chosen else "comitup-<nnn>"
    if number:
        name = re.sub(r"<(n{1,4})>", lambda digits: number[1][: len(digits[1])], name)
    return f"{name.replace('<hostname>', socket.gethostname())}.local".lower()


def _read(name: str) -> str:
    try:
        return (_ROOT / name).read_text(errors="replace")
    except OSError:
        return ""
