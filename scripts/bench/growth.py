"""How the commands that read many posts grow with their number.

Needs a release build and nginx.
"""

import argparse
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from email.utils import format_datetime
from pathlib import Path

from measure import PAGE, Cost, nginx, print_by_posts
from scale import START, Store, fresh_store

DAYS = 90
# A post's one real look stands for those of the days after it.
COPY_LOOKS = """
    INSERT INTO looks (task, at, changed, doc)
    SELECT task, at + ?1, 0, json_set(doc, '$.at', strftime('%Y-%m-%dT%H:%M:%SZ', at + ?1, 'unixepoch'))
    FROM looks WHERE changed"""


def configuration(origin: str) -> str:
    return f"""timezone = 'UTC'
               platform.web = {{ first_look = '0s', requests_per_second = 0 }}
               account = [{{ name = 'blog', platform = 'web', feed = '{origin}/0/feed', follow = true }}]"""


def write_blog(pages: Path, origin: str, count: int) -> None:
    """Posts with titles of their own, their feed, and an export of their reads."""
    with (pages / "feed").open("w") as feed, (pages / "reads.csv").open("w") as reads:
        feed.write('<rss version="2.0"><channel>')
        reads.write("title,reads\n")
        for number in range(count):
            # Spread over days, since many posts with one date are taken for a rebuilt site.
            published = format_datetime(START - timedelta(hours=1, days=2 * number / count))
            title, link = f"Notes on publishing {number}", f"{origin}/0/post-{number}"
            (pages / f"post-{number}").write_text(PAGE.replace("Notes on publishing", title))
            feed.write(f"<item><title>{title}</title><link>{link}</link><pubDate>{published}</pubDate></item>")
            reads.write(f"{title},{number}\n")
        feed.write("</channel></rss>")


def age(store: Store) -> None:
    with closing(sqlite3.connect(store.env["PUBVERIFY_DB"])) as database, database:
        database.executemany(COPY_LOOKS, [(day * 86_400,) for day in range(1, DAYS)])
    store.pin(START + timedelta(days=DAYS - 1, hours=1))


def costs(store: Store, origin: str, pages: Path) -> Iterator[tuple[str, Cost]]:
    def out(name: str) -> str:
        return str(store.folder / name)

    store.pin(START)
    yield "`find` on its feed", store.do("find", f"{origin}/0/feed", "--since", "2027-01-01")
    yield "Following: finding and verifying them all", store.do("run", "--once")
    store.do("run", "--once")
    store.pin(START + timedelta(minutes=61))
    yield "An hour later: the feed and every post again", store.do("run", "--once")
    importing = ["counts", "import", str(pages / "reads.csv"), "--account", "blog", "--source", "bench"]
    yield "`counts import`, by title", store.do(*importing)
    yield "`list --search`", store.do("list", "--search", "publishing 999")
    age(store)
    yield "`report`", store.do("report")
    for name in ["proof.html", "proof.xlsx", "export.xlsx"]:
        command, ending = name.split(".")
        yield f"`{command}` to .{ending}", store.do(command, out(name))


def long_list(origin: str) -> Cost:
    with fresh_store(None, "") as store:
        store.add(origin, range(100_000))
        return store.do("list")


def cell(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s, {cost.peak_mb:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, nargs="+", default=[1_000, 10_000])
    args = parser.parse_args()
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as name:
        (pages := Path(name) / "pages").mkdir()
        with nginx(Path(name)) as origin:
            for count in args.posts:
                write_blog(pages, origin, count)
                with fresh_store(None, configuration(origin)) as store:
                    for command, cost in costs(store, origin, pages):
                        rows.setdefault(command, []).append(cell(cost))
            listing = long_list(origin)
    print_by_posts(args.posts, rows)
    print(f"\n`list` of 100,000 tasks: {cell(listing)}")


if __name__ == "__main__":
    main()
