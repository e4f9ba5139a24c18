// Telegram, a blog and the owner's webhook, on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const OWNER = 4242;
export const TITLE = "How to tell that a post is live";

/**
 * Gives the server's address. It does not keep the process alive.
 * @param {string} type The content type of every answer.
 * @param {(path: string, body: any) => string | Promise<string>} answer
 */
export async function serve(type, answer) {
  const server = createServer(async (request, reply) => {
    const body = await text(request);
    const content = await answer(request.url ?? "", body.startsWith("{") ? JSON.parse(body) : {});
    reply.writeHead(200, { "content-type": type }).end(content);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}

export async function startTelegram() {
  const bot = { id: 123456, is_bot: true, first_name: "Team", username: "team_bot" };
  const chat = { id: OWNER, type: "private", first_name: "Owner" };
  /** @type {{ update_id: number, message: object }[]} */
  const updates = [];
  /** @type {string[]} What the owner was sent. */
  const sent = [];
  let lastId = 0;
  const message = (/** @type {object} */ from, /** @type {string} */ text) => {
    return { message_id: ++lastId, date: Math.floor(Date.now() / 1000), chat, from, text };
  };
  /** @type {Record<string, (body: any) => unknown>} */
  const methods = {
    getMe: () => bot,
    getUpdates: async ({ offset = 0 }) => {
      await sleep(500);
      return updates.filter((update) => update.update_id >= offset);
    },
    sendMessage: ({ chat_id, text }) => {
      if (Number(chat_id) === OWNER) sent.push(text);
      return message(bot, text);
    },
  };
  const url = await serve("application/json", async (path, body) => {
    const method = methods[path.split(/[/?]/)[2]];
    return JSON.stringify({ ok: true, result: method ? await method(body) : true });
  });
  /** @param {string} text What the owner types. */
  const type = (text) => {
    const from = { id: OWNER, is_bot: false, first_name: "Owner" };
    updates.push({ update_id: updates.length + 1, message: message(from, text) });
  };
  return { url, sent, type };
}

/** Gives the address of its post. */
export async function startBlog() {
  const words = "A publishing tool knows that the platform took a post, and nothing of whether readers can see it. ";
  const page = `<title>${TITLE}</title><meta property=og:type content=article>
    <article><h1>${TITLE}</h1><p>${words.repeat(4)}</p></article>`;
  return `${await serve("text/html; charset=utf-8", () => page)}/2027/a-post`;
}

/** What pubverify itself tells the owner. */
export async function startWebhook() {
  /** @type {{ type: string, kind: string, job: { id: string } | null }[]} */
  const events = [];
  const url = await serve("text/plain", (_, event) => {
    events.push(event);
    return "";
  });
  return { url, events };
}
