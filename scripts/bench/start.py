"""What a whole process costs: one check over HTTPS, and a run with nothing to do.

Needs a release build, and openssl and valgrind on the PATH.
"""

import argparse
import ssl
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from measure import BINARY, PAGE, TITLE, environment, instructions, run


class Page(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(PAGE)))
        self.end_headers()
        self.wfile.write(PAGE.encode())

    def log_message(self, *_: object) -> None:
        """The table is all that is printed."""


@contextmanager
def https(folder: Path) -> Iterator[str]:
    """Gives its origin. `folder/roots.pem` has its certificate after the system's, so that those are read too."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=bench -addext subjectAltName=IP:127.0.0.1"
    leaf = "-addext basicConstraints=CA:FALSE"
    openssl: list[str | Path] = ["openssl", *request.split(), *leaf.split(), "-keyout", key, "-out", certificate]
    subprocess.run(openssl, check=True, capture_output=True)
    roots = Path(ssl.get_default_verify_paths().openssl_cafile).read_text()
    (folder / "roots.pem").write_text(roots + certificate.read_text())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Page) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, https(folder := Path(name)) as origin:
        (folder / "config.toml").touch()
        env = environment(folder) | {"SSL_CERT_FILE": str(folder / "roots.pem")}
        commands = {
            "One post over HTTPS": [args.binary, "check", f"{origin}/post", "--title", TITLE],
            "Idle `run --once`": [args.binary, "run", "--once"],
        }
        print("| Process | Million instructions | CPU ms |\n|---|---|---|")
        for what, command in commands.items():
            costs = [run(command, env, folder / "out") for _ in range(21)]
            if any(cost.code for cost in costs):
                sys.exit(f"{what} failed: {(folder / 'out').read_text()}{(folder / 'out.err').read_text()}")
            cpu = statistics.median(cost.cpu_seconds for cost in costs)
            print(f"| {what} | {instructions(command, env, folder) / 1e6:.0f} | {cpu * 1e3:.0f} |")


if __name__ == "__main__":
    main()
