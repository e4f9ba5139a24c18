// A folder, a loopback site and the binary, for tests with real clients.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text as readText } from "node:stream/consumers";
import { promisify } from "node:util";

export const binary = resolve(process.env.PUBVERIFY ?? "../../target/debug/pubverify");
export const title = "<script>window.broken = true</script> A post";

const config = `timezone = "Asia/Shanghai"
allow_private_addresses = true
platform.web = { requests_per_second = 0, first_look = "0s" }
agent = [{ name = "writer", role = "platform" }, { name = "media", role = "director" }]
account = [{ name = "main", platform = "web", agent = "writer" }]
`;

/** @param {import("node:test").TestContext} test @param {string} settings */
export async function world(test, settings = config) {
  const folder = mkdtempSync(join(tmpdir(), "pubverify-"));
  writeFileSync(join(folder, "config.toml"), settings);
  const env = {
    PATH: dirname(binary) + delimiter + process.env.PATH,
    PUBVERIFY_CONFIG: join(folder, "config.toml"),
    PUBVERIFY_DB: join(folder, "store.db"),
  };
  const shown = title.replaceAll("<", "&lt;");
  const sentence = "A publishing tool knows that the platform took a post, and nothing of whether readers can see it. ";
  const text = sentence.repeat(4);
  let isDown = false;
  /** What the bot at /bot has been sent. @type {string[]} */
  const messages = [];
  const site = createServer(async (request, reply) => {
    if (request.url === "/bot") {
      messages.push(await readText(request));
      reply.end('{"code":0}');
      return;
    }
    if (request.url === "/feed.xml") {
      const link = `http://${request.headers.host}/2027/a-post`;
      const date = `<pubDate>${new Date().toUTCString()}</pubDate>`;
      const item = `<item><title>第一篇</title><link>${link}</link>${date}</item>`;
      reply.setHeader("content-type", "application/xml; charset=utf-8");
      reply.end(`<rss version="2.0"><channel>${item}</channel></rss>`);
      return;
    }
    if (isDown) {
      reply.writeHead(410).end("Gone");
      return;
    }
    reply.setHeader("content-type", "text/html; charset=utf-8");
    const article = `<article><h1>${shown}</h1><p>${text}</p></article>`;
    reply.end(`<title>${shown}</title><meta property=og:type content=article>${article}`);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const serve = ["serve", "--json", "--listen", "127.0.0.1:0"];
  const server = spawn(binary, serve, { env, stdio: ["ignore", "pipe", "ignore"] });
  test.after(async () => {
    site.close();
    server.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  });
  const [greeting] = await once(createInterface(server.stdout), "line");
  return {
    env,
    messages,
    served: JSON.parse(greeting),
    post: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}/2027/a-post`,
    takeDown: () => {
      isDown = true;
    },
    /** Makes the looks that will be due by then. @param {number} minutes */
    runLater: (minutes) => {
      const then = new Date(Date.now() + minutes * 60_000).toISOString();
      return promisify(execFile)(binary, ["run", "--once"], { env: { ...env, PUBVERIFY_NOW: then } });
    },
    /** @param {string[]} args */
    run: (...args) => JSON.parse(execFileSync(binary, ["--json", ...args], { env, encoding: "utf8", stdio: "pipe" })),
  };
}
