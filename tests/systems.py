import os

import pytest

posix_only = pytest.mark.skipif(os.name == "nt", reason="Names and links differ on Windows.")
