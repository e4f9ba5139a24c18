"""The `gitea` that is on PATH, on SQLite."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from servers import Api, run, server

HOST, PORT = "127.0.0.3", 3000
SITE = f"http://{HOST}:{PORT}"

CONFIG = f"""
[server]
HTTP_ADDR = {HOST}
HTTP_PORT = {PORT}
ROOT_URL = {SITE}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""


@contextmanager
def running(folder: Path) -> Iterator[Api]:
    """A new site at `SITE` with the user `editor`, and its API."""
    folder.mkdir()
    config, password = folder / "app.ini", secrets.token_hex()
    config.write_text(CONFIG)
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "USER": "nobody"}
    gitea: list[str | Path] = ["gitea", "--work-path", folder, "--config", config]
    account = ["--username", "editor", "--password", password, "--email", "editor@example.com"]
    run([*gitea, "migrate"], env)
    run([*gitea, "admin", "user", "create", *account, "--must-change-password=false"], env)
    with server([*gitea, "web"], (HOST, PORT), folder / "gitea.log", env):
        yield Api(f"{SITE}/api/v1", "editor", password)
