"""What both sites need: a network that leads nowhere, server processes, and a client for their APIs."""

import base64
import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

START_SECONDS = 120
INSIDE = "PUBVERIFY_SITES_ISOLATED"


def isolate() -> None:
    """Runs this program again in namespaces of its own, and returns only there.

    The network has nothing but loopback, so nothing can dial out and every port is free. The user is not root,
    which Gitea refuses to be. When the program ends, however it ends, so does every process that it started.
    """
    if INSIDE not in os.environ:
        user = ["--user", "--map-user=nobody", "--map-group=nogroup", "--keep-caps"]
        command = ["unshare", *user, "--net", "--pid", "--kill-child", sys.executable, "-B", *sys.argv]
        os.execvpe("unshare", command, {"PATH": os.environ["PATH"] + ":/usr/sbin", INSIDE: "1"})
    run(["ip", "link", "set", "lo", "up"])


def run(command: Sequence[str | Path], env: Mapping[str, str] | None = None) -> str:
    """The output of a command that must succeed."""
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


@contextmanager
def server(
    command: Sequence[str | Path], address: tuple[str, int], log: Path, env: Mapping[str, str] | None = None
) -> Iterator[None]:
    """Keeps a server running, from the moment that it accepts connections."""
    with log.open("w") as output, subprocess.Popen(command, env=env, stdout=output, stderr=output) as process:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not accepts(address):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"{command[0]} did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield
        finally:
            process.kill()


def accepts(address: tuple[str, int]) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


@dataclass(frozen=True)
class Api:
    """A JSON API with Basic authentication."""

    root: str
    user: str
    password: str

    def call(self, method: str, path: str, **fields: object) -> dict[str, Any]:
        credentials = base64.b64encode(f"{self.user}:{self.password}".encode()).decode()
        headers = {"Authorization": f"Basic {credentials}", "Content-Type": "application/json"}
        request = urllib.request.Request(self.root + path, json.dumps(fields).encode(), headers, method=method)
        with urllib.request.urlopen(request) as response:
            answer: dict[str, Any] = json.loads(response.read() or "{}")
        return answer
