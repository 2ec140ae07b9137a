"""How a phone reaches the page."""

from typing import NamedTuple


class Invitation(NamedTuple):
    address: str  # such as 10.42.0.1:8080
    code: str
    for_camera: bool = False  # the table is waiting for a phone to be its camera

    @property
    def link(self) -> str:
        """The code is in the fragment, which a browser neither sends nor logs."""
        page = f"https://{self.address}/phone" if self.for_camera else f"http://{self.address}/"
        return f"{page}#{self.code}"
