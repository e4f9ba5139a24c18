import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { title, world } from "./world.js";

/** @param {import("node:test").TestContext} t */
async function phone(t) {
  const executablePath = process.env.PUBVERIFY_BROWSER ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  return browser.newPage({ viewport: { width: 375, height: 700 } });
}

test("sign in, paste a link, see it verified, and open its timeline", async (t) => {
  const { served, post } = await world(t);
  const page = await phone(t);

  await page.goto(served.url);
  await page.getByLabel("Token").fill(served.sign_in);
  await page.keyboard.press("Enter");
  await page.getByLabel("Paste links").fill(`发布成功！链接：${post}，请查收`);
  await page.getByLabel("Title, for one link").fill(title);
  await page.getByRole("button", { name: "Watch" }).click();
  await page.locator(".card .badge", { hasText: "verified" }).waitFor({ timeout: 60_000 });

  await page.getByRole("link", { name: "Posts", exact: true }).click();
  await page.getByRole("link", { name: title }).click();
  assert.equal(await page.locator("h1").innerText(), title);
  assert.match(await page.locator(".timeline").first().innerText(), /first readable[\s\S]*verified/);
  assert.deepEqual(await page.evaluate(() => [window.broken, document.scripts.length]), [undefined, 0]);

  for (const path of ["/", "/posts", "/posts/1", "/articles", "/accounts", "/report", "/jobs", "/reviews", "/add", "/import", "/nowhere"]) {
    await page.goto(served.url + path);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${path} is wider than a phone`);
  }
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
});

test("upload a sheet, find a post, see its takedown, dismiss it and download the client's proof", async (t) => {
  const { served, post, takeDown, runLater } = await world(t);
  const page = await phone(t);
  await page.goto(served.sign_in);

  const sheet = Buffer.from(`链接,标题,刊出,成本\n${post},初稿,${title},87654\n待发布,第二篇,,1\n`);
  await page.getByLabel("Or drop a sheet").setInputFiles({ name: "清单.csv", mimeType: "text/csv", buffer: sheet });
  await page.getByRole("button", { name: "Watch" }).click();
  assert.match(await page.locator("main").innerText(), /Nothing is added yet[\s\S]*清单\.csv, row 3[\s\S]*初稿/);
  await page.getByLabel("Column of titles").selectOption("刊出");
  await page.getByLabel("Labels, one a line").fill("客户=甲公司");
  await page.getByLabel("Keep screenshots").check();
  await page.getByRole("button", { name: "Watch" }).click();
  await page.getByText("Now watching 1 post").waitFor();

  await page.getByRole("link", { name: "Posts", exact: true }).click();
  await page.getByRole("searchbox").fill("BROKEN");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: title }).click();
  for (let tries = 0; !(await page.locator("img").count()); tries++) {
    assert.ok(tries < 120, "no screenshot was taken");
    await page.waitForTimeout(1000);
    await page.reload();
  }

  takeDown();
  await runLater(120);
  await runLater(130);
  await page.getByRole("link", { name: "Overview" }).click();
  const first = page.locator("h2:text('Needs attention') + ul > li").first();
  assert.match(await first.innerText(), /lost/);
  await first.getByRole("link", { name: title }).click();
  await page.getByLabel("Note").fill("The editor will put it back.");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByText("Nothing needs attention").waitFor();

  await page.getByRole("link", { name: "客户: 甲公司" }).click();
  await page.getByText("Download these posts").click();
  await page.getByRole("checkbox", { name: "客户" }).check();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Proof as a page" }).click();
  const proof = readFileSync(await (await downloading).path(), "utf8");
  assert.match(proof, /data:image\/jpeg/);
  const words = proof.replaceAll(/base64,[^"]*|SHA-256 \w+/g, "");
  assert.match(words, /甲公司[\s\S]*The editor will put it back/);
  assert.doesNotMatch(words, /成本|87654/);
});
