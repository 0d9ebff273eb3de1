"""The names by which other devices on the home network reach this machine."""

import ipaddress
import socket

# Endings that no public name server answers for, so no web site can point such a name at us.
_HOME_ENDINGS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")


def lan_name() -> str:
    """Return the address to put in links: a number if possible, since not every phone knows ``.local`` names."""
    import ifaddr

    found = [ipaddress.ip_address(ip.ip) for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str)]
    usable = (str(address) for address in found if not (address.is_loopback or address.is_link_local))
    return next(usable, f"{_own_name()}.local")


def is_ours(name: str, *, lan: bool) -> bool:
    """Whether a request for this host name is meant for us, and not for a web site that resolves to our address."""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or (lan and name in {_own_name() + ending for ending in _HOME_ENDINGS})
    return lan or address.is_loopback


def _own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()
