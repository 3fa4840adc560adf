from tests.browser.conftest import browser, page, page_errors

__all__ = ["browser", "page", "page_errors"]
