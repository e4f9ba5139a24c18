"""What the figures cost: a week's report, a night's work, and what that night adds to the store.

Needs a release build and nginx.
"""

import argparse
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from measure import PAGE, Cost, nginx, print_by_posts
from scale import START, Store, fresh_store

ACCOUNTS = [f"blog{number}" for number in range(6)]
DAYS = 30
# A post's one real look stands for the closing reading of each day after it, with reads that rise.
COPY_LOOKS = """
    INSERT INTO looks (task, at, changed, doc)
    SELECT task, ?1, 0, json_set(
        doc, '$.at', strftime('%Y-%m-%dT%H:%M:%SZ', ?1, 'unixepoch'),
        '$.counts.reads', json_object('value', task % 977 + ?2 * (task % 41), 'precision', 'exact'))
    FROM looks WHERE changed"""


def configuration() -> str:
    agents = ", ".join(f"{{ name = '{name}', role = 'platform' }}" for name in ACCOUNTS)
    accounts = ", ".join(f"{{ name = '{name}', platform = 'web', agent = '{name}' }}" for name in ACCOUNTS)
    return f"""timezone = 'UTC'
               platform.web = {{ first_look = '0s', requests_per_second = 0 }}
               agent = [{agents}]
               account = [{accounts}]
            """


def fill(store: Store, origin: str, pages: Path, count: int) -> None:
    """Verified posts with titles of their own, so that each is an article, and a month of readings."""
    store.pin(START)
    for first, account in enumerate(ACCOUNTS):
        with (store.folder / "posts.csv").open("w") as sheet:
            sheet.write("url,title\n")
            for number in range(first, count, len(ACCOUNTS)):
                title = f"Notes on publishing {number}"
                (pages / f"post-{number}").write_text(PAGE.replace("Notes on publishing", title))
                sheet.write(f"{origin}/0/post-{number},{title}\n")
        store.do("add", "--from", str(store.folder / "posts.csv"), "--account", account)
    store.do("run", "--once")
    evenings = [(int((START + timedelta(days=day, hours=22)).timestamp()), day) for day in range(DAYS)]
    with closing(sqlite3.connect(store.env["PUBVERIFY_DB"])) as database, database:
        database.executemany(COPY_LOOKS, evenings)


def snapshot_bytes(store: Store) -> int:
    with closing(sqlite3.connect(store.env["PUBVERIFY_DB"])) as database:
        return int(database.execute("SELECT TOTAL(LENGTH(packed)) FROM snapshots").fetchone()[0])


def cell(cost: Cost) -> str:
    return f"{cost.cpu_seconds:.2f} s, {cost.peak_mb:.0f} MB"


def rows_for(store: Store, count: int) -> Iterator[tuple[str, str]]:
    store.pin(START + timedelta(days=DAYS - 1, hours=23))
    yield "A week's `report`", cell(store.do("report"))
    yield "`report --json`", cell(store.do("report", "--json"))
    before = snapshot_bytes(store)
    with (store.folder / "config.toml").open("a") as config:
        config.write("nightly = { at = '22:00' }\n")
    store.pin(START + timedelta(days=DAYS, hours=22))
    yield "A night: every post read, six snapshots and the day's report", cell(store.do("run", "--once"))
    yield "That night's snapshots, for each post", f"{(snapshot_bytes(store) - before) / count:.0f} B"
    yield "`db copy`", cell(store.do("db", "copy", str(store.folder / "copy.db")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, nargs="+", default=[2_000, 20_000])
    args = parser.parse_args()
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as name:
        (pages := Path(name) / "pages").mkdir()
        with nginx(Path(name)) as origin:
            for count in args.posts:
                with fresh_store(None, configuration()) as store:
                    fill(store, origin, pages, count)
                    for work, cost in rows_for(store, count):
                        rows.setdefault(work, []).append(cost)
    print_by_posts(args.posts, rows)


if __name__ == "__main__":
    main()
