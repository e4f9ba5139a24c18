"""The scheduler with many tasks: adding, idling, showing, waking, and the bytes that a post costs.

Needs a release build and nginx. `--server postgres://…` needs psql too, and makes and drops a database there.
"""

import argparse
import json
import sqlite3
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from measure import BINARY, PAGE, TITLE, Cost, environment, nginx, run

START = datetime(2027, 1, 5, tzinfo=UTC)


class Store:
    def __init__(self, folder: Path, db: str, config: str) -> None:
        (folder / "config.toml").write_text(config)
        self.folder, self.env = folder, environment(folder) | {"PUBVERIFY_DB": db}

    def pin(self, now: datetime) -> None:
        self.env["PUBVERIFY_NOW"] = now.isoformat()

    def do(self, *args: str) -> Cost:
        cost = run([BINARY, *args], self.env, self.folder / "last.out")
        if cost.code not in (0, 3):
            raise SystemExit((self.folder / "last.err").read_text())
        return cost

    def add(self, origin: str, numbers: range, *options: str) -> Cost:
        with (self.folder / "posts.csv").open("w") as sheet:
            sheet.write("url,title\n")
            sheet.writelines(f"{origin}/{number}/post,{TITLE}\n" for number in numbers)
        return self.do("add", "--from", str(self.folder / "posts.csv"), *options)

    @contextmanager
    def serving(self) -> Iterator[dict[str, str]]:
        command: list[str | Path] = [BINARY, "serve", "--json", "--listen", "127.0.0.1:0"]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                yield json.loads(server.stdout.readline())
            finally:
                server.terminate()


@contextmanager
def fresh_store(server: str | None, config: str) -> Iterator[Store]:
    with tempfile.TemporaryDirectory() as name:
        if server is None:
            yield Store(Path(name), f"{name}/store.db", config)
            return
        subprocess.run(["psql", "-qc", "CREATE DATABASE pubverify_bench", server], check=True)
        try:
            yield Store(Path(name), urlsplit(server)._replace(path="/pubverify_bench").geturl(), config)
        finally:
            subprocess.run(["psql", "-qc", "DROP DATABASE pubverify_bench WITH (FORCE)", server], check=True)


def median_ms(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.monotonic()
        work()
        return (time.monotonic() - start) * 1e3

    return statistics.median(once() for _ in range(21))


def first_page_ms(store: Store) -> float:
    with store.serving() as served:
        connection = HTTPConnection(urlsplit(served["url"]).netloc)

        def get(path: str, cookie: str, status: int) -> str:
            connection.request("GET", path, headers={"cookie": cookie})
            reply = connection.getresponse()
            reply.read()
            assert reply.status == status, reply.status
            return reply.getheader("set-cookie", "").split(";")[0]

        cookie = get(served["sign_in"].removeprefix(served["url"]), "", 303)
        return median_ms(lambda: get("/", cookie, 200))


def sizes(server: str | None, origin: str) -> None:
    print("| Tasks | add, s | add, peak MB | idle run --once, ms | show, ms | first page, ms |\n" + "|---" * 6 + "|")
    for count in [1_000, 50_000, 100_000, 1_000_000]:
        with fresh_store(server, "platform.web.first_look = '1h'") as store:
            store.pin(START)
            adds = [store.add(origin, range(at, min(at + 100_000, count))) for at in range(0, count, 100_000)]
            idle, show = (median_ms(partial(store.do, *args)) for args in [("run", "--once"), ("show", "500")])
            seconds, peak = sum(add.seconds for add in adds), max(add.peak_mb for add in adds)
            print(f"| {count} | {seconds:.1f} | {peak:.0f} | {idle:.1f} | {show:.1f} | {first_page_ms(store):.1f} |")


class FreeHost(BaseHTTPRequestHandler):
    """A site and a webhook in one, which notes when each post was first asked for and told of."""

    protocol_version = "HTTP/1.1"
    wbufsize = -1
    asked: dict[str, float]
    told: dict[str, float]

    def answer(self, body: bytes) -> None:
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        self.asked.setdefault(f"http://{self.headers['host']}{self.path}", time.monotonic())
        self.answer(PAGE.encode())

    def do_POST(self) -> None:
        event = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if event["type"] == "post.verified":
            self.told.setdefault(event["task"]["url"], time.monotonic())
        self.answer(b"")

    def log_message(self, format: str, *args: object) -> None:
        pass


def waking(server: str | None, origin: str) -> None:
    print("| Pace of the busy host | worst look, s | worst notification, s | looks/s |\n" + "|---" * 4 + "|")
    host = ThreadingHTTPServer(("127.0.0.1", 0), FreeHost)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    free = f"http://127.0.0.1:{host.server_port}"
    for rate in [2, 0]:
        FreeHost.asked, FreeHost.told = {}, {}
        config = f"""platform.web = {{ first_look = '0s', requests_per_second = {rate} }}
                     channel = [{{ name = 'hook', kind = 'webhook', url = '{free}/hook' }}]"""
        with fresh_store(server, config) as store:
            store.add(origin, range(10_000))
            with store.serving():
                start, added = time.monotonic(), {}
                for number in range(10):
                    time.sleep(1.13)
                    store.add(free, range(number, number + 1))
                    added[f"{free}/{number}/post"] = time.monotonic()
                while not added.keys() <= FreeHost.told.keys():
                    time.sleep(0.05)
                seconds = time.monotonic() - start
            store.do("list", "--json", "--status", "verified")
            looks = (store.folder / "last.out").read_text().count("\n") / seconds
        look = max(FreeHost.asked[url] - at for url, at in added.items())
        told = max(FreeHost.told[url] - FreeHost.asked[url] for url in added)
        print(f"| {f'{rate} a second' if rate else 'none'} | {look:.2f} | {told:.2f} | {looks:.0f} |")


def footprint(origin: str) -> None:
    posts = 300
    print("| Days watched | bytes a post, without evidence |\n|---|---|")
    with fresh_store(None, "platform.web = { first_look = '0s', requests_per_second = 0 }") as store:
        store.pin(START)
        store.add(origin, range(posts), "--watch-for", "90d")
        for hour in range(60 * 24 + 1):
            store.pin(START + timedelta(hours=hour))
            store.do("run", "--once")
            if hour in (10 * 24, 30 * 24, 60 * 24):
                database = sqlite3.connect(store.env["PUBVERIFY_DB"])
                used = database.execute("SELECT SUM(pgsize) FROM dbstat WHERE name NOT LIKE 'evidence%'").fetchone()
                database.close()
                print(f"| {hour // 24} | {used[0] // posts} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", help="a PostgreSQL URL; the default is SQLite")
    parser.add_argument("--only", choices=["sizes", "waking", "footprint"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (pages := Path(name) / "pages").mkdir()
        (pages / "post").write_text(PAGE)
        with nginx(Path(name)) as origin:
            if args.only in (None, "sizes"):
                sizes(args.server, origin)
            if args.only in (None, "waking"):
                waking(args.server, origin)
            if args.only in (None, "footprint") and not args.server:
                footprint(origin)


if __name__ == "__main__":
    main()
