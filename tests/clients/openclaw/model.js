// A model that plays scripts, behind OpenAI's chat API.
import { appendFileSync } from "node:fs";

import { serve } from "./mocks.js";

/** @typedef {{ id: string, args: object }} Call */
/** @typedef {Generator<Call, string, any>} Script It yields tool calls, gets their results, and returns its answer. */
/** @typedef {{ agent: string, prompt: string, system: string }} Turn */
/** @typedef {{ role: string, content: string | { text?: string }[] | null }} Message */

const INTERNAL = /<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>[^]*?<<<END_OPENCLAW_INTERNAL_CONTEXT>>>/g;

/** @param {Message} message */
function textOf({ content }) {
  return typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");
}

/**
 * An MCP tool's structured result, or else the text as it came.
 * @param {string} text
 */
function resultOf(text) {
  try {
    const wrapped = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
    return wrapped.result.details.structuredContent ?? text;
  } catch {
    return text;
  }
}

/** @param {IteratorResult<Call, string>} step */
function stream(step) {
  const call = { name: "tool_call", arguments: JSON.stringify(step.value) };
  const delta = step.done
    ? { content: step.value }
    : { tool_calls: [{ index: 0, id: `call_${crypto.randomUUID().slice(0, 8)}`, type: "function", function: call }] };
  const choices = [
    { index: 0, delta: { role: "assistant", ...delta } },
    { index: 0, delta: {}, finish_reason: step.done ? "stop" : "tool_calls" },
  ];
  const chunks = choices.map((choice) => JSON.stringify({ object: "chat.completion.chunk", choices: [choice] }));
  return [...chunks, "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
}

/**
 * It keeps no state between requests: each plays its turn's script again, over the results that the request holds.
 * @param {(turn: Turn) => Script} choose
 * @param {string} log
 */
export async function startModel(choose, log) {
  /** @type {(Turn & { answer: string, results: unknown[] })[]} */
  const ended = [];
  /** @type {unknown[]} */
  const errors = [];
  const url = await serve("text/event-stream", (_, /** @type {{ messages?: Message[] }} */ { messages }) => {
    if (!messages) return "";
    const said = (/** @type {Message} */ message) => textOf(message).replace(INTERNAL, "").trim();
    const start = messages.findLastIndex((message) => message.role === "user" && said(message) !== "");
    const agent = [...messages.map(textOf).join("\n").matchAll(/Runtime:.*?\bagent=([\w-]+)/g)].at(-1)?.[1] ?? "";
    const turn = { agent, prompt: said(messages[start]), system: textOf(messages[0]) };
    const replies = messages.slice(start).filter(({ role }) => role === "tool");
    const results = replies.map(textOf).map(resultOf);
    appendFileSync(log, `${JSON.stringify({ agent, prompt: turn.prompt, result: results.at(-1) })}\n`);
    try {
      const script = choose(turn);
      let step = script.next();
      for (const result of results) step = step.done ? step : script.next(result);
      if (step.done) ended.push({ ...turn, answer: step.value, results });
      return stream(step);
    } catch (error) {
      errors.push(error);
      return stream({ done: true, value: "The script broke." });
    }
  });
  return { url, ended, errors };
}
