import os

import pytest

posix_only = pytest.mark.skipif(
    os.name == "nt", reason="Windows has other rules for names and links."
)
