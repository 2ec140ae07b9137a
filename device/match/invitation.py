"""How a phone reaches the page."""

import re
from typing import NamedTuple


def is_loopback(address: str) -> bool:
    """The address may have a port."""
    return bool(re.fullmatch(r"(localhost|127(\.[0-9]+){3}|\[::1\])(:[0-9]+)?|::1", address))


class Invitation(NamedTuple):
    address: str  # such as 10.42.0.1:8080
    code: str
    for_camera: bool = False  # the table is waiting for a phone to be its camera

    def link_to(self, page: str) -> str:
        """The code is in the fragment, which a browser does not send. Only loopback links use plain HTTP."""
        plain = is_loopback(self.address) and page != "phone"
        return f"{'http' if plain else 'https'}://{self.address}/{page}#{self.code}"

    @property
    def link(self) -> str:
        return self.link_to("phone" if self.for_camera else "")
