import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { title, world } from "./world.js";

test("sign in, paste a link, see it verified, and open its timeline", async (t) => {
  const { served, post } = await world(t);
  const executablePath = process.env.PUBVERIFY_BROWSER ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });

  await page.goto(served.url);
  await page.getByLabel("Token").fill(new URL(served.sign_in).searchParams.get("token"));
  await page.keyboard.press("Enter");
  await page.getByLabel("Paste links").fill(`发布成功！链接：${post}，请查收`);
  await page.getByLabel("Title, for one link").fill(title);
  await page.getByRole("button", { name: "Watch" }).click();
  await page.locator(".card .badge", { hasText: "verified" }).waitFor({ timeout: 60_000 });

  await page.getByRole("link", { name: "Posts" }).click();
  await page.getByRole("link", { name: title }).click();
  assert.equal(await page.locator("h1").innerText(), title);
  assert.match(await page.locator(".timeline").first().innerText(), /first readable[\s\S]*verified/);
  assert.deepEqual(await page.evaluate(() => [window.broken, document.scripts.length]), [undefined, 0]);

  await page.getByRole("link", { name: "Overview" }).click();
  const sheet = Buffer.from(`链接,标题\n${post}-2,第二篇\n待发布,第三篇\n`);
  await page.getByLabel("Or drop a sheet").setInputFiles({ name: "清单.csv", mimeType: "text/csv", buffer: sheet });
  await page.getByRole("button", { name: "Watch" }).click();
  assert.match(await page.locator("main").innerText(), /Now watching 1 post[\s\S]*清单\.csv, row 3/);

  for (const path of ["/", "/posts", "/posts/1", "/articles", "/accounts", "/reviews"]) {
    await page.goto(served.url + path);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${path} is wider than a phone`);
  }
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
});
