from tests.browser.conftest import page, page_errors

__all__ = ["page", "page_errors"]
