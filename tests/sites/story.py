#!/usr/bin/env python3
"""Publishes on a real WordPress and a real Gitea, and has pubverify check, watch and find the posts.

    tests/sites/story.py target/release/pubverify

Needs Linux, `gitea` on PATH, and the Debian packages that .ci/run installs. Exits 0 when every answer is right.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import gitea
import wordpress
from servers import Api, isolate

TITLE = 'Night trains return -- with 2x2 "sleeper" cabins'
PARAGRAPHS = [
    "The first sleeper in twenty years left the capital on Friday evening, with every one of its berths taken.",
    "It reached the harbour a little after dawn, where a brass band and most of the town council stood waiting.",
    "Fares start at forty euros for a seat, and a cabin for two costs about as much as a room in a plain hotel.",
    "The operator means to run three trains a week until the autumn, and then to decide about the winter months.",
]
TEXT = "\n\n".join(PARAGRAPHS)
OTHER_TEXT = "The ferry keeps to its summer timetable this week, and the north quay stays closed for repairs. " * 5
REPLY = "We rode it last weekend, and slept all the way."
# A "no" counts after two looks.
LOOKS_A_STEP = 2
# More than two pages of a feed.
POSTS_BETWEEN_READINGS = 25


class Pubverify:
    """The binary, with a store of its own and a clock that moves only from one due look to the next."""

    def __init__(self, binary: Path, folder: Path) -> None:
        folder.mkdir()
        (folder / "config.toml").write_text("[platform.web]\nrequests_per_second = 0\nbrowser = false\n")
        self.binary = binary
        self.env = {
            "HOME": str(folder),
            "PUBVERIFY_CONFIG": str(folder / "config.toml"),
            "PUBVERIFY_DB": str(folder / "tasks.db"),
            "PUBVERIFY_NOW": datetime.now(UTC).isoformat(),
        }
        self.watched: list[str] = []
        self.faults = 0

    def output(self, *arguments: str) -> str:
        done = subprocess.run([self.binary, *arguments], env=self.env, capture_output=True, text=True)
        if done.returncode not in (0, 1, 3, 4):
            raise SystemExit(f"pubverify {' '.join(arguments)} ended with {done.returncode}:\n{done.stderr}")
        return done.stdout

    def run(self, *arguments: str) -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(self.output(*arguments, "--json") or "{}")
        return answer

    def expect(self, step: str, answer: dict[str, Any], field: str, wanted: str) -> None:
        is_right = answer[field] == wanted
        self.faults += not is_right
        print(f"ok    {step}: {wanted}" if is_right else f"FAIL  {step}: {answer[field]}, not {wanted}")
        if not is_right:
            print(f"      {answer['reason']}")

    def check(self, step: str, state: str, url: str, *options: str) -> None:
        self.expect(f"{step}, checked", self.run("check", url, *options), "state", state)

    def watch(self, url: str) -> None:
        self.watched = [url, "--title", TITLE]
        self.run("add", *self.watched)

    def sees(self, step: str, state: str, status: str) -> None:
        """Checks the watched post afresh, and lets the runner make its next looks."""
        self.check(step, state, *self.watched)
        for _ in range(LOOKS_A_STEP):
            self.env["PUBVERIFY_NOW"] = self.run("show", "1")["next_check_at"]
            self.run("run", "--once")
        self.expect(f"{step}, watched", self.run("show", "1"), "status", status)

    def finds(self, step: str, now: datetime, links: list[str]) -> None:
        """Lets the runner read its lists, after which the tasks must be just these posts, all verified."""
        self.env["PUBVERIFY_NOW"] = now.isoformat()
        # One run reads the lists, and the next looks at what it found.
        for _ in range(2):
            self.output("run", "--once")
        tasks = [json.loads(line) for line in self.output("list", "--json").splitlines()]
        differences = {(task["url"], task["status"]) for task in tasks} ^ {(link, "verified") for link in links}
        answer = {"tasks": f"{len(tasks)} tasks, {len(differences)} wrong", "reason": sorted(differences)}
        self.expect(step, answer, "tasks", f"{len(links)} tasks, 0 wrong")


def on_wordpress(api: Api, pubverify: Pubverify) -> None:
    url = f"{wordpress.SITE}/night-trains/"
    post = api.call("POST", "/posts", title=TITLE, content=TEXT, slug="night-trains", status="draft")["id"]

    def edit(**fields: object) -> None:
        api.call("POST", f"/posts/{post}", **fields)

    pubverify.watch(url)
    pubverify.sees("draft", "not_found", "pending")
    edit(status="publish")
    pubverify.sees("published", "live", "verified")
    pubverify.check("its whole text", "live", url, "--text", TEXT)

    comment = api.call("POST", "/comments", post=post, content=REPLY, status="hold")
    pubverify.check("a held comment", "unknown", comment["link"], "--text", REPLY)
    api.call("POST", f"/comments/{comment['id']}", status="approved")
    pubverify.check("an approved comment", "live", comment["link"], "--text", REPLY)

    edit(slug="sleepers")
    pubverify.sees("renamed", "live", "verified")
    edit(title="The sleeper is back on the coast line")
    pubverify.sees("retitled", "mismatch", "verified")
    edit(title=TITLE, slug="night-trains", status="private")
    pubverify.sees("private", "not_found", "lost")
    edit(status="publish")
    pubverify.sees("public again", "live", "verified")
    edit(password="crew")
    pubverify.sees("behind a password", "restricted", "lost")
    edit(password="")
    pubverify.sees("unlocked", "live", "verified")

    # WordPress answers the address of a missing post with any whose slug starts the same.
    api.call("POST", "/posts", title=TITLE, content=OTHER_TEXT, slug="night-trains-2", status="publish")
    api.call("DELETE", f"/posts/{post}")
    pubverify.sees("trashed, with a namesake left", "not_found", "lost")
    edit(status="publish")
    pubverify.sees("restored", "live", "verified")
    edit(content="This article has been withdrawn.")
    pubverify.sees("retracted", "removed", "lost")

    brief = api.call("POST", "/posts", title="No train tonight", content="Snow.", status="publish")
    pubverify.check("a post of one word", "live", brief["link"], "--title", "No train tonight")


def following_an_author(api: Api, pubverify: Pubverify) -> None:
    start = datetime.now(UTC) - timedelta(hours=3)
    ada = api.call("POST", "/users", username="ada", email="ada@example.com", password="unused", roles=["author"])

    def publish(number: int, minutes: int, author: int) -> str:
        time = (start + timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%S")
        title = f"Notes from the night train, part {number}"
        post = api.call("POST", "/posts", title=title, content=TEXT, author=author, date_gmt=time, status="publish")
        return str(post["link"])

    links = [publish(0, -60, ada["id"])]
    pubverify.output("init", "--follow", ada["link"])
    pubverify.finds("an author's first post", start, links)
    links += [publish(number, 2 * number, ada["id"]) for number in range(1, POSTS_BETWEEN_READINGS + 1)]
    publish(100, 30, api.call("POST", "/users/me")["id"])
    pubverify.finds("her posts between two readings, and no other's", start + timedelta(minutes=90), links)


def on_gitea(api: Api, pubverify: Pubverify) -> None:
    api.call("POST", "/user/repos", name="rail", auto_init=True)
    repository = "/repos/editor/rail"

    def release(draft: bool) -> int:
        fields = {"tag_name": "v1", "name": TITLE, "body": TEXT, "draft": draft}
        return int(api.call("POST", f"{repository}/releases", **fields)["id"])

    post = release(draft=True)
    pubverify.watch(f"{gitea.SITE}/editor/rail/releases/tag/v1")
    pubverify.sees("draft", "not_found", "pending")
    api.call("PATCH", f"{repository}/releases/{post}", draft=False)
    pubverify.sees("published", "live", "verified")

    api.call("PATCH", repository, name="railway")
    repository = "/repos/editor/railway"
    pubverify.sees("renamed", "live", "verified")
    api.call("PATCH", repository, private=True)
    pubverify.sees("private", "not_found", "lost")
    api.call("PATCH", repository, private=False)
    pubverify.sees("public again", "live", "verified")
    # Gitea has no trash, and shows a bare tag where a release stood.
    api.call("DELETE", f"{repository}/releases/{post}")
    api.call("DELETE", f"{repository}/tags/v1")
    pubverify.sees("deleted", "not_found", "lost")
    release(draft=False)
    pubverify.sees("restored", "live", "verified")

    issue = api.call("POST", f"{repository}/issues", title=TITLE, body=TEXT)
    reply = api.call("POST", f"{repository}/issues/{issue['number']}/comments", body=REPLY)
    pubverify.check("an issue", "live", issue["html_url"], "--title", TITLE, "--text", TEXT)
    pubverify.check("an issue, by a reply's words", "mismatch", issue["html_url"], "--text", REPLY)
    pubverify.check("the reply", "live", reply["html_url"], "--text", REPLY)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    binary = parser.parse_args().binary.resolve()
    isolate()
    faults = 0
    sites = (
        ("WordPress", wordpress.running, [on_wordpress, following_an_author]),
        ("Gitea", gitea.running, [on_gitea]),
    )
    for name, running, stories in sites:
        print(name)
        with tempfile.TemporaryDirectory() as folder, running(Path(folder) / "server") as api:
            for story in stories:
                pubverify = Pubverify(binary, Path(folder) / story.__name__)
                story(api, pubverify)
                faults += pubverify.faults
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
