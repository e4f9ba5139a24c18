// What the two agents do: `writer` publishes and reviews, and `media` directs.
import assert from "node:assert/strict";

import { TITLE } from "./mocks.js";

/** @typedef {import("./model.js").Script} Script */
/** @typedef {import("./model.js").Turn} Turn */
/** @typedef {import("./model.js").Call} Call */

/**
 * A tool of the agent's own server, which must succeed.
 * @param {Turn} turn
 * @param {string} tool
 * @param {object} args
 * @returns {Generator<Call, any, any>}
 */
function* use({ agent }, tool, args) {
  const result = yield { id: `pubverify-${agent}__${tool}`, args };
  assert.ok(typeof result === "object" && !result.error, `${agent}'s ${tool}: ${JSON.stringify(result)}`);
  return result;
}

/**
 * What `init` filled into the standing order, which is all that an agent knows of its team.
 * @param {Turn} turn
 * @param {string} label
 */
function fromOrder({ system, prompt }, label) {
  const found = `${system}\n${prompt}`.match(new RegExp(`${label}: \`([^\`]+)\``));
  return found?.[1] ?? assert.fail(`the standing order did not reach the model: no "${label}"`);
}

/**
 * @param {Turn} turn
 * @param {string} message
 */
function tellOwner(turn, message) {
  return { id: "message", args: { action: "send", target: fromOrder(turn, "`message` tool"), message } };
}

/**
 * @param {Turn} turn
 * @param {string} url
 * @returns {Script}
 */
function* publish(turn, url) {
  const { id } = yield* use(turn, "start_job", { name: "Publish", expect: ["web"] });
  yield tellOwner(turn, `On it. [job ${id} ack]`);
  yield* use(turn, "watch_post", { url, title: TITLE, job: id });
  yield* use(turn, "finish_job", { id });
  return "Submitted.";
}

/**
 * @param {Turn} turn
 * @param {string} id
 * @returns {Script}
 */
function* workAndTell(turn, id) {
  yield tellOwner(turn, `On it. [job ${id} ack]`);
  yield* use(turn, "finish_job", { id, receipt: "Did as asked." });
  yield tellOwner(turn, `Finished. [job ${id} done]`);
  return "Told.";
}

/**
 * @param {Turn} turn
 * @returns {Script}
 */
function* takeJobs(turn) {
  const { items: jobs } = yield* use(turn, "list_jobs", { status: "open" });
  for (const { id } of jobs) {
    const { request } = yield* use(turn, "accept_job", { id });
    if (request.review) {
      yield* use(turn, "finish_job", { id, receipt: "Did as approved." });
      continue;
    }
    const { snapshot_sha256 } = request;
    // OpenClaw cuts a longer result at about 20,000 characters. The citations must survive.
    const snapshot = yield { id: `pubverify-${turn.agent}__get_snapshot`, args: { snapshot_sha256 } };
    assert.match(JSON.stringify(snapshot), /followers gained a day: 15\.7/);
    yield* use(turn, "submit_review", {
      snapshot_sha256,
      to: fromOrder(turn, "to whom reviews go"),
      status: "steady",
      evidence: ["followers.actual_daily_gain"],
      request: "keep_current_topic_mix",
      text: "{{followers.actual_daily_gain}}. I suggest keeping the topics.",
    });
    yield* use(turn, "finish_job", { id });
  }
  return "No job is left.";
}

/**
 * @param {Turn} turn
 * @returns {Script}
 */
function* decide(turn) {
  const { items: reviews } = yield* use(turn, "list_reviews", { status: "pending" });
  for (const { id } of reviews) yield* use(turn, "approve_review", { id });
  return "Decided.";
}

/**
 * @param {Turn} turn
 * @returns {Script}
 */
export function* play(turn) {
  const { agent, prompt } = turn;
  if (prompt.includes("Do the nightly review.")) return yield* takeJobs(turn);
  if (prompt.includes("Decide the reviews.")) return yield* decide(turn);
  if (prompt.includes("Source: Webhook")) return agent === "writer" ? yield* takeJobs(turn) : "Noted.";

  const [, wish, argument] = [...prompt.matchAll(/Please (\w+) ?(\S*)/g)].at(-1) ?? [];
  if (wish === "publish") return yield* publish(turn, argument);
  if (wish === "tell") return yield* workAndTell(turn, (yield* use(turn, "start_job", { name: "Told" })).id);
  if (wish === "claim") {
    const { id } = yield* use(turn, "start_job", { name: "Claimed" });
    yield* use(turn, "finish_job", { id });
    return "I have notified you.";
  }
  if (wish === "direct") {
    yield { id: "pubverify-media__list_reviews", args: {} };
    return "Tried.";
  }
  if (wish === "spawn") {
    yield { id: "sessions_spawn", args: { task: "Write an outline.", label: "Outline" } };
    return "Spawned.";
  }
  return prompt.includes("Write an outline.") ? "The outline has three parts." : "NO_REPLY";
}
