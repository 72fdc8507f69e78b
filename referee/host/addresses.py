"""Which of this machine's addresses the phones are likeliest to reach. No packet is sent to find out."""

import re
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address
from urllib.parse import urlsplit

import ifaddr

from referee.console.venue import Address
from referee.engine.errors import Refusal

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|ppp|zt|cni|lxc|lxd|podman|rmnet|ccmni|pdp_ip|ipsec)"
    r"|vpn|tailscale|wireguard|vmware|virtualbox|hyper-v|vethernet|wsl|zerotier|nordlynx",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0|ap\d|swlan)|wi-?fi|wireless|wlan", re.IGNORECASE)
# An iPhone's own hotspot, but on a Mac more often a virtual machine's network.
_SHARED = re.compile(r"^bridge1\d\d")
# What a device calls itself on a network that has only IPv6. Nobody else can reach it.
_TRANSLATED = IPv4Network("192.0.0.0/29")
_USUAL_PORTS = {"http": 80, "https": 443}
_OWN_PAGES = re.compile(r"/(gm|join|seat|screen|photo|print)(/.*)?$")

Adapters = Callable[[], Iterable[tuple[str, str]]]


def adapters() -> list[tuple[str, str]]:
    """Each adapter's name and IPv4 address."""
    return [(a.nice_name, ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_address(host: str) -> str:
    """Where this machine reaches what listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def tidy_url(typed: str, port: int) -> str:
    """An address as people type it, as a URL with no closing slash. A bare name is on our own port."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        given = parts.port
        host = parts.hostname or ""
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host, re.ASCII) or parts.scheme not in _USUAL_PORTS or parts.username:
        raise Refusal(f"“{text[:60]}” is not an address. It should look like http://192.168.1.20:{port}.")
    # One of the host's own links may have been pasted whole.
    path = _OWN_PAGES.sub("", parts.path).rstrip("/")
    if not re.fullmatch(r"(/\w[\w.~-]*)*", path, re.ASCII):
        raise Refusal(f"The path in “{text[:60]}” may hold only letters, digits, hyphens and slashes.")
    number = given or (_USUAL_PORTS[parts.scheme] if "://" in text else port)
    # As a browser writes it, so that it equals a request's Origin.
    name = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{name}{'' if number == _USUAL_PORTS[parts.scheme] else f':{number}'}{path}"


def _is_own(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


class HostAddresses:
    """Adapters are listed afresh each time, since a hotspot may come up after the host has."""

    def __init__(self, host: str, port: int, advertise: str = "", listing: Adapters = adapters) -> None:
        self._host = host
        self._port = port
        self._listing = listing
        self._fixed = tidy_url(advertise, port) if advertise else ""
        self._picked = ""
        self.advertised = self._fixed
        self.root = urlsplit(self._fixed).path
        """The path under which a proxy serves the host."""

    @property
    def local(self) -> str:
        """The address for a browser on this machine."""
        return url_of(own_address(self._host), self._port)

    def offered(self) -> list[Address]:
        fixed = [Address(self._fixed, "As given")] if self._fixed else []
        if self._host not in ("0.0.0.0", "::"):
            label = "This device only" if _is_own(self._host) else "The address that the host listens on"
            return [*fixed, Address(self.local, label)]
        found = [(name, IPv4Address(ip)) for name, ip in self._listing() if not _is_own(ip)]
        found = [(name, ip) for name, ip in found if ip not in _TRANSLATED]
        found.sort(key=lambda pair: _unlikeliness(*pair))
        return fixed + [Address(url_of(str(ip), self._port), _label(name)) for name, ip in found]

    def chosen(self) -> str:
        offered = [address.url for address in self.offered()]
        return self._picked if self._picked in offered else next(iter(offered), "")

    def choose(self, url: str) -> None:
        url = tidy_url(url, self._port)
        if url not in [address.url for address in self.offered()]:
            if urlsplit(url).path not in ("", self.root):
                raise Refusal("For an address with a path, start Referee with it as --advertise.")
            if _is_own(urlsplit(url).hostname or ""):
                raise Refusal(
                    "On a phone, that address means the phone itself. Use this device's network address."
                )
            self._fixed = url
        self._picked = url


def _unlikeliness(name: str, ip: IPv4Address) -> tuple[bool, ...]:
    home = str(ip).startswith("192.168.")
    return (
        bool(_VIRTUAL.search(name)),
        ip.is_link_local,
        not ip.is_private,
        bool(_SHARED.search(name)),
        not _WIRELESS.search(name),
        not home,
    )


def _label(name: str) -> str:
    if _VIRTUAL.search(name):
        return f"{name}: a VPN, container or mobile link, so unlikely"
    if _SHARED.search(name):
        return f"{name}: this device's own hotspot, or a virtual machine"
    return f"{name}: Wi-Fi" if _WIRELESS.search(name) else name
