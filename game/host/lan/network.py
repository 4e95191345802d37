"""This machine's place on the local network."""

import os
import sys
from ipaddress import IPv4Interface

import ifaddr

LOOPBACK_ONLY = "WISHFORGE_LOOPBACK_ONLY"
FORBIDDEN = f"{LOOPBACK_ONLY} is set, so only this machine can join. Unset it to let in friends."
SERVICE = "_wishforge._tcp.local."
_VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vboxnet", "vethernet", "utun", "tun")


def is_forbidden() -> bool:
    """Whether the user has ruled out announcing, browsing, and listening beyond loopback."""
    return os.environ.get(LOOPBACK_ONLY, "0") not in ("", "0")


def own_addresses() -> list[IPv4Interface]:
    """Those at which another machine might reach this one, the likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Interface(f"{ip.ip}/{ip.network_prefix}"))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    return [address for _, address in found if not address.ip.is_loopback]


def firewall_hint(port: int) -> str:
    remedy = {
        "win32": "In Windows Security, choose Allow an app through firewall, and tick Wishforge or Python.",
        "darwin": "In System Settings, under Network and Firewall, allow Wishforge or Python.",
    }.get(sys.platform, f"With ufw, run: sudo ufw allow {port}/tcp && sudo ufw allow 5353/udp")
    return (
        "If friends cannot get in, check that you share a network, and that this machine's firewall "
        f"lets in TCP port {port} and UDP port 5353. {remedy}"
    )
