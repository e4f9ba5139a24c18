import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { promisify } from "node:util";

/**
 * @typedef {{ to?: string, content?: string, success?: boolean, channelId?: string, messageId?: string | number }} Sent
 */

/** @returns {{ command: string, owners: string[] }} */
function readSettings() {
  const file = new URL("settings.json", import.meta.url);
  const written = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { command: "pubverify", owners: [] };
  const named = (process.env.PUBVERIFY_OWNER ?? "").split(",").map((address) => address.trim());
  return { command: written.command, owners: [...written.owners, ...named].filter(Boolean) };
}

/**
 * OpenClaw puts the channel before the address in a reply, and leaves it out in a cron's announcement.
 * @param {Sent} sent
 * @param {string} owner
 */
function wentTo({ to, channelId }, owner) {
  const prefix = `${channelId}:`;
  const bare = (/** @type {string} */ address) => (address.startsWith(prefix) ? address.slice(prefix.length) : address);
  return to !== undefined && bare(String(to)) === bare(owner);
}

/**
 * @param {{ type: string, action: string, timestamp: Date, context?: Sent }} event
 * @returns {Promise<void>}
 */
export default async function recordDelivery(event) {
  const sent = event.context ?? {};
  if (event.type !== "message" || event.action !== "sent" || sent.success !== true) return;
  const { command, owners } = readSettings();
  if (!owners.some((owner) => wentTo(sent, owner))) return;

  const messageId = sent.messageId ?? `${sent.channelId}:${new Date(event.timestamp).toISOString()}`;
  for (const [, job, kind] of String(sent.content).matchAll(/\bjob ?#?(\d{1,15})\b(?: (ack|done)\])?/gi)) {
    const args = ["job", "notified", job, `--message-id=${messageId}`, ...(kind ? ["--kind", kind.toLowerCase()] : [])];
    // Arguments go as a list, so nothing in a message can become a command.
    await promisify(execFile)(command, args, { timeout: 10_000 }).catch((/** @type {Error} */ error) => {
      console.warn(`pubverify-sent: job ${job} was not recorded: ${error.message}`);
    });
  }
}
