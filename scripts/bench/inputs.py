"""Long lists, large pages and small files that stand for huge ones, each under a cap of 512 MB of address space.

Needs a release build, nginx and prlimit. The files are written piece by piece, because a child's peak counts its
parent's.
"""

import argparse
import json
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

from measure import BINARY, PAGE, SENTENCE, TITLE, environment, nginx, run

CAP = ["prlimit", f"--as={512 << 20}"]
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
Command = list[str | Path]


class Inputs:
    def __init__(self, folder: Path, origin: str) -> None:
        self.folder, self.origin = folder, origin
        self.link = f"{origin}/0/post"

    def file(self, name: str, pieces: Iterable[str]) -> Path:
        with (self.folder / name).open("w") as file:
            file.writelines(pieces)
        return self.folder / name

    def links(self, count: int, page: str = "post") -> Iterator[str]:
        return (f"{self.origin}/{number}/{page}" for number in range(count))

    def csv(self, count: int, page: str = "post") -> Path:
        return self.file(
            "list.csv", chain(["url,title\r\n"], (f"{url},{TITLE}\r\n" for url in self.links(count, page)))
        )

    def json_lines(self, count: int) -> Path:
        return self.file("list.jsonl", (json.dumps({"url": url, "title": TITLE}) + "\n" for url in self.links(count)))

    def workbook(self, rows: Iterable[str], shared: str = "", merges: Iterable[str] = ()) -> Command:
        """Checks a tab that has one link, and then these rows."""
        first = f'<row r="1"><c r="A1" t="inlineStr"><is><t>{self.link}</t></is></c></row>'
        sheet = chain([f'<worksheet xmlns="{MAIN}"><sheetData>', first], rows, ["</sheetData><mergeCells>"], merges)
        relation = '<Relationships xmlns="{}"><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'
        tabs = '<sheets><sheet name="a" sheetId="1" r:id="a"/></sheets>'
        parts: dict[str, Iterable[str]] = {
            "_rels/.rels": [relation.format(PACKAGE, OFFICE, "officeDocument", "xl/workbook.xml")],
            "xl/workbook.xml": [f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}">{tabs}</workbook>'],
            "xl/_rels/workbook.xml.rels": [relation.format(PACKAGE, OFFICE, "worksheet", "worksheets/sheet1.xml")],
            "xl/sharedStrings.xml": [f'<sst xmlns="{MAIN}"><si><t>{shared}</t></si></sst>'],
            "xl/worksheets/sheet1.xml": chain(sheet, ["</mergeCells></worksheet>"]),
        }
        with zipfile.ZipFile(self.folder / "list.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
            for name, pieces in parts.items():
                with book.open(name, "w") as part:
                    part.writelines(piece.encode() for piece in pieces)
        return ["check", "--from", self.folder / "list.xlsx"]

    def har(self, count: int, size: int) -> Command:
        def entry(url: str, text: str) -> str:
            response = {"status": 200, "content": {"mimeType": "text/html", "text": text}}
            return json.dumps({"request": {"url": url}, "response": response})

        others = (entry(url, "x" * size) + "," for url in self.links(count, "other"))
        har = self.file("saved.har", chain(['{"log":{"entries":['], others, [entry(self.link, PAGE), "]}}"]))
        return ["check", self.link, "--replay", har]


def filled(column: str, last: int) -> Iterator[str]:
    """Rows that hold the shared text in this column."""
    return (f'<row r="{row}"><c r="{column}{row}" t="s"><v>0</v></c></row>' for row in range(2, last + 1))


def cases(make: Inputs) -> dict[str, Callable[[], Command]]:
    def check(source: Path, *options: str) -> Command:
        return ["check", "--from", source, *options]

    huge_cell = chain(
        ['<row r="2"><c r="A2" t="inlineStr"><is><t>'], repeat("x" * 1_000_000, 400), ["</t></is></c></row>"]
    )
    merges = (f'<mergeCell ref="B{row}:B5000"/>' for row in range(2, 4_002))
    log_line = "2027-01-05 08:00:00 INFO worker/7 finished a step in 12 ms, and nothing went wrong on the way to it\n"
    results = {ending: f"--output={make.folder}/results.{ending}" for ending in ["csv", "jsonl", "xlsx"]}
    return {
        "2,000 links, CSV in and out": lambda: check(make.csv(2_000), results["csv"]),
        "200,000 links, CSV in and out": lambda: check(make.csv(200_000), results["csv"]),
        "200,000 links, JSON Lines in and out": lambda: check(make.json_lines(200_000), results["jsonl"]),
        "200,000 links, CSV in and a workbook out": lambda: check(make.csv(200_000), results["xlsx"]),
        "64 pages of 10 MB": lambda: check(make.csv(64, "large")),
        "64 pages of 10 MB, with `--save-har`": lambda: check(make.csv(64, "large"), f"--save-har={make.folder}/a.har"),
        "A CSV with one link and a million empty rows": lambda: check(
            make.file("list.csv", chain([f"url,title\r\n{make.link},\r\n"], repeat(",\r\n", 1_000_000)))
        ),
        "A workbook with 4,000 overlapping merges": lambda: make.workbook(filled("B", 5_000), "-", merges),
        "A HAR of 200 MB, in 200 entries": lambda: make.har(200, 1_000_000),
        "A HAR of 200 MB, in 100,000 entries": lambda: make.har(100_000, 1_900),
        "`add` of 100,000 rows": lambda: ["add", "--from", make.csv(100_000)],
        "`add` of 300,000 rows": lambda: ["add", "--from", make.csv(300_000)],
        "A workbook whose 20,000 rows share 10,000 letters": lambda: make.workbook(filled("B", 20_000), "x" * 10_000),
        "A workbook with a cell in column SR of 20,000 rows": lambda: make.workbook(filled("SR", 20_000), "x"),
        "A workbook filled down to its last row": lambda: make.workbook(filled("B", 1 << 20), "x"),
        "A workbook with a cell of 400 MB": lambda: make.workbook(huge_cell),
        "A log of 54 MB, given as a list": lambda: check(make.file("app.log", repeat(log_line, 540_000))),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of the names of the inputs to try")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pages").mkdir()
        (folder / "pages/post").write_text(PAGE)
        (folder / "config.toml").write_text("platform.web.requests_per_second = 0")
        print("| Input | Seconds | Peak MB | Exit code | Last words |\n" + "|---" * 5 + "|")
        with nginx(folder) as origin:
            make = Inputs(folder, origin)
            make.file("pages/large", chain([PAGE], repeat(f"<p>{SENTENCE * 10}</p>", 10_000)))
            for case, command in cases(make).items():
                if args.only in case:
                    cost = run([*CAP, BINARY, "--json", *command()], environment(folder), folder / "last.out")
                    said = (folder / "last.err").read_text().replace(f"{folder}/", "").strip().rpartition("\n")[2]
                    print(f"| {case} | {cost.seconds:.1f} | {cost.peak_mb:.0f} | {cost.code} | {said} |", flush=True)


if __name__ == "__main__":
    main()
