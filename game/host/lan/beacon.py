"""Announcing a world to the local network, with zeroconf. The announcement holds no secret."""

import logging
import secrets
import threading
from ipaddress import IPv4Interface

from game.host.lan import network

RECHECK_SECONDS = 2

log = logging.getLogger(__name__)


class Beacon:
    """It runs on a thread of its own, and follows this machine's addresses as they change."""

    def __init__(self, name: str, port: int) -> None:
        self.addresses = network.own_addresses()
        self._name, self._port = name, port
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._shine, name="beacon", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Blocks while the announcement is taken back."""
        self._stopping.set()
        self._thread.join()

    def _shine(self) -> None:
        from zeroconf import Error

        while not (self._stopping.is_set() or network.is_forbidden()):
            addresses = self.addresses
            try:
                if addresses:
                    self._announce(addresses)
            except (OSError, RuntimeError, Error) as error:
                log.warning("This world cannot be announced (%r). Friends can still type its address.", error)
            self._wait_for_change(addresses)

    def _announce(self, addresses: list[IPv4Interface]) -> None:
        from zeroconf import IPVersion, ServiceInfo, Zeroconf

        label = f"wishforge-{secrets.token_hex(4)}"
        info = ServiceInfo(
            network.SERVICE,
            f"{label}.{network.SERVICE}",
            self._port,
            properties={"name": self._name},
            server=f"{label}.local.",
            addresses=[address.ip.packed for address in addresses],
        )
        with Zeroconf(ip_version=IPVersion.V4Only) as zeroconf:
            zeroconf.register_service(
                info, cooperating_responders=True
            )  # its name is random: no need to probe
            self._wait_for_change(addresses)

    def _wait_for_change(self, addresses: list[IPv4Interface]) -> None:
        while (now := network.own_addresses()) == addresses and not self._stopping.wait(RECHECK_SECONDS):
            pass
        self.addresses = now
