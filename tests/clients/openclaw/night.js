// One night on a real Gateway, set up by the README's own commands. ../openclaw.sh runs it in a network of its own.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { play } from "./agents.js";
import { Home, until } from "./home.js";
import { startBlog, startTelegram, startWebhook } from "./mocks.js";
import { startModel } from "./model.js";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "run this through openclaw.sh");

const MINUTE = 60_000;
const readme = readFileSync(new URL("../../../integrations/openclaw/README.md", import.meta.url), "utf8");
const blocks = (/** @type {string} */ language) =>
  [...readme.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text);
const [writeFolder, turnOnWebhooks, install, registerCrons, ...otherSteps] = blocks("sh");
assert.deepEqual(otherSteps, [], "the README has a step that this script does not take");

const home = new Home(process.env.PUBVERIFY ?? assert.fail("PUBVERIFY names no binary"));
const model = await startModel(play, join(home.root, "model.log"));
const telegram = await startTelegram();
const webhook = await startWebhook();
const post = await startBlog();

// The night has begun and both agents' crons are past, so that none fires unasked. That needs a zone far from midnight.
const night = Date.now() - 40 * MINUTE;
const local = (/** @type {number} */ time, /** @type {string} */ timeZone) =>
  new Date(time).toLocaleString("sv", { timeZone });
const zone = /^2[23]/.test(local(night, "Asia/Shanghai").slice(11)) ? "America/Lima" : "Asia/Shanghai";
const day = (/** @type {number} */ time) => local(time, zone).slice(0, 10);
const clock = (/** @type {number} */ time) => local(time, zone).slice(11, 16);

const ok = (/** @type {string} */ claim) => console.log(`ok (${Math.round(process.uptime())} s): ${claim}`);
const shell = (/** @type {string[]} */ ...steps) => home.run("sh", "-ec", steps.join(""));
const openclaw = async (/** @type {string[]} */ ...args) => JSON.parse(await home.run("openclaw", ...args));

/**
 * @param {string[]} args
 * @returns {Promise<any[]>}
 */
async function pubverify(...args) {
  const lines = (await home.run("pubverify", "--json", ...args)).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

const job = async (/** @type {string} */ name) => (await pubverify("job", "list")).find((job) => job.name === name);
const toldOf = (/** @type {{ id: string }} */ { id }) =>
  webhook.events.filter((event) => event.job?.id === id).map((event) => event.type);

/** @type {Map<string, string>} */
const cronIds = new Map();

/** @param {string} name */
async function runCron(name) {
  const id = cronIds.get(name) ?? assert.fail(`no cron is named ${name}`);
  const ran = await until(`${name} is free to run`, async () => {
    const ran = JSON.parse(await home.run("openclaw", "cron", "run", id, "--wait").catch((error) => error.stdout));
    return ran.reason === "already-running" ? undefined : ran;
  });
  assert.equal(ran.status, "ok", JSON.stringify(ran));
  assert.equal(ran.completionStatus, "succeeded", JSON.stringify(ran));
}

/**
 * Like `until`, and ends early if an agent's script has failed.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 */
function untilAgents(what, look) {
  return until(what, () => {
    if (model.errors.length > 0) throw model.errors[0];
    return look();
  });
}

/**
 * The owner writes to `writer`. Gives its turn, once that has ended.
 * @param {string} wish
 */
function ask(wish) {
  telegram.type(`Please ${wish}`);
  return untilAgents(wish, () => model.ended.find(({ prompt }) => prompt.includes(`Please ${wish}`)));
}

async function setUp() {
  home.setUpOpenclaw({ model: model.url, telegram: telegram.url });
  home.write(
    "team/config.toml",
    `timezone = "${zone}"
    language = "en"
    allow_private_addresses = true
    nightly = { at = "${clock(night)}", days = 3 }
    platform.web = { requests_per_second = 0, first_look = "0s" }
    agent = [{ name = "writer", role = "platform" }, { name = "media", role = "director" }]
    account = [{ name = "blog", platform = "web", agent = "writer" }]
    ${blocks("toml").join("")}
    [[channel]]
    name = "owner"
    kind = "webhook"
    url = "${webhook.url}"`,
  );
  home.write("followers.csv", `date,followers\n${day(night - 72 * 60 * MINUTE)},1427\n${day(night)},1474\n`);
  await pubverify("counts", "import", "followers.csv", "--account", "blog", "--source", "export");

  await shell(writeFolder, turnOnWebhooks, install, writeFolder, install);
  const { mcp, agents } = JSON.parse(home.read(".openclaw/openclaw.json"));
  assert.deepEqual(Object.keys(mcp.servers), ["pubverify-writer", "pubverify-media"]);
  assert.deepEqual(agents.entries.writer.tools.deny, ["browser", "pubverify-media__*"]);
  assert.equal(home.read("writer/AGENTS.md"), `Write plainly.\n\n${home.read("pubverify-openclaw/AGENTS.block.md")}`);
  ok("installing twice doubles nothing, and keeps the user's own text and denials");
}

async function schedule() {
  await home.startGateway();
  const ofFormerAgent = ["--name", "pubverify-review-gone", "--declaration-key", "pubverify-review-gone:media"];
  await openclaw("cron", "add", ...ofFormerAgent, "--agent", "media", "--every", "1h", "--command", "true");
  const said = await shell(writeFolder, registerCrons, registerCrons);
  assert.match(said, /✓ openclaw/);
  assert.doesNotMatch(said, /[!✗] openclaw/);
  ok("doctor is content");

  /** @type {{ jobs: { id: string, name: string, state: { nextRunAtMs: number } }[] }} */
  const { jobs } = await openclaw("cron", "list", "--all", "--json");
  const crons = jobs.filter(({ name }) => name.startsWith("pubverify-")).sort((a, b) => a.name.localeCompare(b.name));
  const names = crons.map(({ name }) => name);
  assert.deepEqual(names, ["pubverify-decide", "pubverify-review-writer", "pubverify-watchdog"]);
  assert.equal(clock(crons[0].state.nextRunAtMs), clock(night + 35 * MINUTE));
  assert.equal(clock(crons[1].state.nextRunAtMs), clock(night + 5 * MINUTE));
  for (const { name, id } of crons) cronIds.set(name, id);
  ok(`each cron is there once, and the agents' follow the night in ${zone}`);
}

async function workByDay() {
  await ask("tell");
  await ask("claim");
  const { system } = await ask(`publish ${post}`);
  assert.match(system, /Verify that a post is really public/);
  assert.match(system, /Of an `unconfirmed` job, say/);
  ok("the model is shown the skill, and what it may say of an unconfirmed job");

  const { results } = await ask("direct");
  assert.match(String(results[0]), /unknown tool|not found/i);
  ok("an agent cannot use another's server");

  await ask("spawn");
  await runCron("pubverify-watchdog");
  const [task] = await pubverify("list");
  assert.equal(task.url, post);
  assert.equal(task.status, "verified");
  assert.ok(!existsSync(join(home.path, ".local/share/pubverify")), "there is a second database");
  ok("a post is watched through MCP, in the owner's database");
}

async function reviewByNight() {
  const wakings = () => model.ended.filter(({ agent, prompt }) => agent === "writer" && /Source: Webhook/.test(prompt));
  await untilAgents("the nightly job wakes the writer", () => wakings().length > 0);
  const [review] = await pubverify("review", "list");
  assert.equal(review.status, "pending");
  const nightly = (await pubverify("job", "list")).find(({ request }) => request?.account === "blog");
  assert.equal(nightly.status, "done");
  ok("the nightly job wakes its own agent, which submits its review");

  await runCron("pubverify-review-writer");
  await runCron("pubverify-decide");
  const reviews = await pubverify("review", "list");
  assert.deepEqual(reviews.map(({ status }) => status), ["approved"]);
  ok("both agents' crons end ok, and the review is approved");

  // The channel sends one digest a minute, so this may take the watchdog's next run.
  await untilAgents("the approved job wakes the writer", () => wakings().length > 1);
  const approved = (await pubverify("job", "list")).find(({ request }) => request?.review);
  assert.equal(approved.status, "done");
  ok("the approved job wakes its agent, and is done");
}

async function hearTheWatchdog() {
  const [told, claimed, published] = [await job("Told"), await job("Claimed"), await job("Publish")];
  await sleep(Math.max(0, Date.parse(published.finished_at) + 3 * MINUTE + 5000 - Date.now()));
  await runCron("pubverify-watchdog");
  assert.ok(toldOf(claimed).includes("job.done"), `the owner heard only: ${toldOf(claimed)}`);
  assert.deepEqual(told.notified.map((/** @type {{ kind: string }} */ { kind }) => kind), ["ack", "done"]);
  assert.deepEqual(toldOf(told), []);
  ok("a message that was sent silences the watchdog, and one that was only claimed does not");

  assert.deepEqual(toldOf(published), ["job.done"]);
  ok("pubverify alone says that the publishing job is done");

  const approved = (await pubverify("job", "list")).find(({ request }) => request?.review);
  assert.deepEqual(toldOf(approved), ["job.delegated"]);
  ok("the routine's work owes the owner no message");

  const outlines = (await pubverify("job", "list")).filter(({ name }) => name === "Outline");
  assert.deepEqual(outlines.map(({ status }) => status), ["done"]);
  assert.equal(outlines[0].receipt, "The outline has three parts.");
  ok("a sub-agent's run becomes one job");

  assert.deepEqual(webhook.events.filter(({ kind }) => kind === "error"), []);
  assert.deepEqual(model.errors, []);
}

let hasPassed = false;
try {
  for (const part of [setUp, schedule, workByDay, reviewByNight, hearTheWatchdog]) await part();
  hasPassed = true;
  console.log("Passed");
} finally {
  await home.leave({ keep: !hasPassed || Boolean(process.env.KEEP) });
}
