import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, or else the one that `playwright install chromium` fetches."""
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error:
            if os.environ.get("ZAOZI_NEEDS_BROWSER"):
                raise
            pytest.skip("There is no Chromium.")
