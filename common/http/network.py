"""Where `faceup serve` listens, and the address at which other devices reach it there."""

import json
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

import psutil
from django.conf import settings

# Home routers favour the first, offices the second, and Docker the third.
_LIKELIEST_FIRST = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# The usual names of the networks that a machine keeps for its containers and virtual machines.
_INTERNAL = re.compile("br-|bridge|cni|docker|lx[cd]|podman|vbox|veth|virbr|vm", re.IGNORECASE)


class Listener(NamedTuple):
    host: str
    port: int
    allowed_hosts: list[str]

    @property
    def is_on_every_address(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def url(self) -> str:
        """For other devices, if any can reach it."""
        hosts = [_in_url(self.host)]
        if self.is_on_every_address:
            named = (host for host in self.allowed_hosts if not host.startswith(("*", ".")))
            hosts = [*_own_addresses(self.host), *filterfalse(is_this_machine, named)]
        return f"http://{next(filter(self._allows, hosts), 'localhost')}:{self.port}"

    def _allows(self, host: str) -> bool:
        domains = tuple(each for each in self.allowed_hosts if each.startswith("."))
        return "*" in self.allowed_hosts or host in self.allowed_hosts or host.endswith(domains)


def note_listener(host: str, port: int) -> Listener:
    """In a file, since a command in another terminal prints links too."""
    noted = Listener(host, port, settings.ALLOWED_HOSTS)
    _listener_file().write_text(json.dumps(noted))
    return noted


def listener() -> Listener | None:
    with suppress(FileNotFoundError, ValueError):
        return Listener(*json.loads(_listener_file().read_text()))
    return None


def is_this_machine(host: str) -> bool:
    """Whether, on any device, this name or address means that device itself."""
    with suppress(ValueError):
        address = ip_address(host.strip("[]"))
        return address.is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"


def _listener_file() -> Path:
    return Path(settings.DATA_DIR, "listener")


def _own_addresses(listening_on: str) -> list[str]:
    """The likeliest first. Asked each time, as a laptop moves from one network to another."""
    family = socket.AF_INET6 if ":" in listening_on else socket.AF_INET
    states, ranked = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        if name in states and states[name].isup:
            is_internal = bool(_INTERNAL.match(name)) or "pointopoint" in states[name].flags
            own = (ip_address(each.address) for each in addresses if each.family == family)
            usable = (each for each in own if not (each.is_loopback or each.is_link_local))
            ranked += [(is_internal, _rank(each), _in_url(str(each))) for each in usable]
    return [host for *_, host in sorted(ranked)]


def _rank(address: IPv4Address | IPv6Address) -> int:
    places = (place for place, network in enumerate(_LIKELIEST_FIRST) if address in network)
    return next(places, len(_LIKELIEST_FIRST))


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
