from tests.device.web.conftest import served
from tests.device.web.test_page import browser, page

__all__ = ["browser", "page", "served"]
