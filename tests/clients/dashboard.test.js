import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { title, world } from "./world.js";

/** @param {import("node:test").TestContext} t */
async function phone(t) {
  const executablePath =
    process.env.PUBVERIFY_BROWSER ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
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

  const paths = `/ /posts /posts/1 /posts/1/correct /articles /accounts /report /jobs /reviews /add /import /nowhere
    /settings /settings/account?name=main /settings/channel /settings/agent?name=writer`;
  for (const path of paths.split(/\s+/)) {
    await page.goto(served.url + path);
    const fits = await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
    assert.ok(fits, `${path} is wider than a phone`);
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
  await page.getByText("Dealt with, or seen it yourself?").click();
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
  const words = proof.replaceAll(/base64,[^"]*|SHA-256\) \w+/g, "");
  assert.match(words, /甲公司[\s\S]*The editor will put it back/);
  assert.doesNotMatch(words, /成本|87654/);
});

test("from an empty store to a message in the chat, in the browser alone", async (t) => {
  const { served, post, messages, env } = await world(t, "# 我的配置\nallow_private_addresses = true\n");
  const page = await phone(t);
  await page.goto(served.sign_in);

  await page.getByRole("link", { name: "Choose your language" }).click();
  await page.getByLabel("Language").selectOption("中文");
  await page.getByLabel("Time zone").selectOption("Asia/Shanghai");
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("link", { name: "概览" }).click();
  await page.getByLabel("粘贴链接").fill(new URL("/feed.xml", post).href);
  await page.getByRole("button", { name: "开始监测" }).click();
  await page.getByRole("link", { name: "第一篇" }).waitFor();
  await page.getByRole("button", { name: "添加这个账号" }).click();
  await page.getByLabel("粉丝目标").fill("1800");
  await page.getByRole("button", { name: "保存" }).click();

  await page.getByRole("link", { name: "概览" }).click();
  await page.getByRole("link", { name: "尚未配置通知渠道" }).click();
  await page.getByLabel("机器人地址").fill(new URL("/bot", post).href);
  await page.getByLabel("类型").selectOption("飞书");
  await page.getByRole("button", { name: "保存" }).click();
  await page.getByRole("button", { name: "发一条测试消息" }).click();
  await page.getByText("测试消息已送达").waitFor();
  assert.match(messages.join(), /测试/);
  assert.doesNotMatch(await page.content(), /\/bot/);
  assert.match(readFileSync(env.PUBVERIFY_CONFIG, "utf8"), /# 我的配置[\s\S]*follower_target = 1800/);
});

test("tick two posts of three, relabel them, and stop all that have that label", async (t) => {
  const { served, post, run } = await world(t);
  for (const number of [1, 2, 3]) run("add", `${post}-${number}`);
  const page = await phone(t);
  await page.goto(served.sign_in);
  await page.getByRole("link", { name: "Posts", exact: true }).click();

  for (const id of [1, 3]) await page.locator(`[name="post:${id}"]`).check();
  await page.getByText("Change several posts").click();
  await page.getByLabel("Labels, one a line").fill("客户=甲");
  await page.getByRole("button", { name: "Change the labels" }).click();
  await page.getByText("Posts changed: 2").waitFor();

  await page.getByRole("link", { name: "客户: 甲" }).first().click();
  await page.getByText("Change several posts").click();
  await page.getByLabel("All that were found (2)").check();
  await page.getByRole("button", { name: "Stop watching" }).click();
  await page.getByText("Posts changed: 2").waitFor();
  assert.equal(await page.locator(".badge", { hasText: "cancelled" }).count(), 2);
});

test("import an export's counts, see them on the post, and undo the import", async (t) => {
  const { served, post, run } = await world(t);
  run("add", post, "--account", "main");
  const page = await phone(t);
  await page.goto(served.sign_in);
  const postsPage = async () => {
    await page.getByRole("link", { name: "Posts", exact: true }).click();
    return page.locator("main").innerText();
  };
  const openImports = async () => {
    await page.getByRole("link", { name: "Accounts" }).click();
    await page.getByRole("link", { name: "Import counts" }).click();
  };

  await openImports();
  const buffer = Buffer.from(`标题,链接,阅读量\n第一篇,${post},98765\n`);
  await page.getByLabel("The platform's export").setInputFiles({ name: "导出.csv", mimeType: "text/csv", buffer });
  await page.locator("select[name=account]").selectOption("main");
  await page.getByLabel("Where it came from").fill("创作中心");
  await page.getByRole("button", { name: "Import counts" }).click();
  await page.getByText("Earlier imports").waitFor();
  assert.match(await postsPage(), /98765/);

  await openImports();
  await page.locator("summary", { hasText: "Undo" }).click();
  await page.locator("button[name=undo]").click();
  await page.getByText("Import 1 is undone").waitFor();
  assert.doesNotMatch(await postsPage(), /98765/);
  assert.equal(run("show", "1").imported, null);
});
