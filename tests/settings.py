import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="paravent-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["PARAVENT_DATA"] = _data

from campaigns.settings import *  # noqa: E402, F403
from campaigns.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that a server's threads share it with the test.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
