import { execFile } from "node:child_process";
import { promisify } from "node:util";

/**
 * @typedef {{ to?: string, content?: string, success?: boolean, channelId?: string, messageId?: string | number }} Sent
 * @param {{ type: string, action: string, timestamp: Date, context?: Sent }} event
 * @returns {Promise<void>}
 */
export default async function recordDelivery(event) {
  const sent = event.context ?? {};
  const owners = (process.env.PUBVERIFY_OWNER ?? "").split(",").map((address) => address.trim());
  if (event.type !== "message" || event.action !== "sent" || sent.success !== true) return;
  if (!sent.to || !owners.includes(sent.to)) return;

  const messageId = sent.messageId ?? `${sent.channelId}:${new Date(event.timestamp).toISOString()}`;
  for (const [, job, kind] of String(sent.content).matchAll(/\bjob ?#?(\d{1,15})\b(?: (ack|done)\])?/gi)) {
    const command = ["job", "notified", job, `--message-id=${messageId}`, ...(kind ? ["--kind", kind.toLowerCase()] : [])];
    // No shell runs, so nothing in a message can become a command.
    await promisify(execFile)("pubverify", command, { timeout: 10_000 }).catch((/** @type {Error} */ error) => {
      console.warn(`pubverify-sent: job ${job} was not recorded: ${error.message}`);
    });
  }
}
