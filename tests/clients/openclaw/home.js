// A user's home before pubverify is installed in OpenClaw, with their shell and their Gateway.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

import { OWNER } from "./mocks.js";

const PATIENCE_MS = 600_000;

/**
 * Waits for something that must come, and gives it.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, look) {
  const start = Date.now();
  for (;;) {
    const found = await look();
    if (found) return found;
    assert.ok(Date.now() - start < PATIENCE_MS, `never happened: ${what}`);
    await sleep(2000);
  }
}

export class Home {
  root = mkdtempSync(join(tmpdir(), "pubverify-night-"));
  /** A space and a quote, which every script must take as text. */
  path = join(this.root, "Ann's home");
  /** The Gateway has no pubverify on its PATH, and none of its variables. */
  gatewayEnv = {
    HOME: this.path,
    PATH: process.env.PATH,
    CI: "true",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_OFFLINE: "1",
    OPENCLAW_DISABLE_BONJOUR: "1",
  };
  shellEnv = {
    ...this.gatewayEnv,
    PATH: `${join(this.path, "bin")}:${process.env.PATH}`,
    PUBVERIFY_CONFIG: join(this.path, "team", "config.toml"),
    PUBVERIFY_DB: join(this.path, "team", "store.db"),
  };
  /** @type {import("node:child_process").ChildProcess | undefined} */
  gateway;

  /** @param {string} binary */
  constructor(binary) {
    mkdirSync(join(this.path, "bin"), { recursive: true });
    symlinkSync(binary, join(this.path, "bin", "pubverify"));
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), text);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.path, name), "utf8");
  }

  /**
   * @param {string} program
   * @param {string[]} args
   */
  async run(program, ...args) {
    const running = promisify(execFile)(program, args, { env: this.shellEnv, cwd: this.path, timeout: PATIENCE_MS });
    running.child.stdin?.end();
    return (await running).stdout;
  }

  /**
   * Two agents with no default one, which is the strictest way to set OpenClaw up.
   * @param {{ model: string, telegram: string }} urls
   */
  setUpOpenclaw({ model, telegram }) {
    const models = [{ id: "script", name: "script", contextWindow: 200_000, maxTokens: 4096 }];
    const provider = { baseUrl: `${model}/v1`, apiKey: "none", api: "openai-completions", models };
    const bot = { enabled: true, botToken: "123456:mock", apiRoot: telegram };
    const config = {
      update: { checkOnStart: false },
      telemetry: { enabled: false },
      discovery: { mdns: { mode: "off" } },
      logging: { file: join(this.root, "openclaw.log") },
      gateway: { mode: "local", bind: "loopback", auth: { mode: "token", token: crypto.randomUUID() } },
      models: { catalogRefresh: { enabled: false }, providers: { mock: provider } },
      agents: {
        ownership: "explicit",
        defaults: { model: { primary: "mock/script" }, skipBootstrap: true },
        entries: {
          media: { workspace: join(this.path, "media") },
          writer: { workspace: join(this.path, "writer"), tools: { deny: ["browser"] } },
        },
      },
      plugins: { allow: ["telegram"] },
      channels: { telegram: { ...bot, dmPolicy: "allowlist", allowFrom: [String(OWNER)] } },
      bindings: [{ agentId: "writer", match: { channel: "telegram" } }],
    };
    this.write(".openclaw/openclaw.json", JSON.stringify(config));
    this.write("writer/AGENTS.md", "Write plainly.\n");
  }

  async startGateway() {
    const file = join(this.root, "gateway.log");
    const log = openSync(file, "w");
    const gateway = spawn("openclaw", ["gateway", "run"], { env: this.gatewayEnv, stdio: ["ignore", log, log] });
    this.gateway = gateway;
    await until("the Gateway is ready", () => {
      assert.equal(gateway.exitCode, null, readFileSync(file, "utf8"));
      return /\[gateway\] ready/.test(readFileSync(file, "utf8"));
    });
  }

  /** @param {{ keep: boolean }} options */
  async leave({ keep }) {
    if (this.gateway?.kill()) await once(this.gateway, "exit");
    if (keep) console.log(`The home and the logs are in ${this.root}`);
    else rmSync(this.root, { recursive: true });
  }
}
