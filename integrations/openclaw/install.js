// Gives OpenClaw the MCP servers, the standing order, the skill and the hook. Running it again brings them up to date.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ id: string, workspace: string }} Agent */
/** @typedef {Agent & { name: string, server: string }} Member An agent that both programs know. */

const folder = dirname(fileURLToPath(import.meta.url));
/** @type {{ folder: string, agents: string[] }} */
const settings = JSON.parse(readFileSync(join(folder, "settings.json"), "utf8"));
const command = join(settings.folder, "pubverify.sh");

/**
 * @param {string[]} args
 * @param {string} [input]
 */
const openclaw = (args, input) => execFileSync("openclaw", args, { input, encoding: "utf8", stdio: "pipe" });

/**
 * One section of OpenClaw's configuration, which is empty if it is not set.
 * @param {string} path
 * @returns {Record<string, any>}
 */
function section(path) {
  try {
    return JSON.parse(openclaw(["config", "get", path, "--json"]));
  } catch (error) {
    const { stdout, stderr } = /** @type {{ stdout?: string, stderr?: string }} */ (error);
    // Any other failure must stop the install, or the user's own denials would be replaced.
    if (/not found|unset/i.test(`${stdout}${stderr}`)) return {};
    throw error;
  }
}

/**
 * OpenClaw cuts a server's name to 30 characters in its tools' names, where a denial would then miss it.
 * @param {string} id
 */
function serverName(id) {
  const name = `pubverify-${id}`;
  return name.length <= 30 ? name : `${name.slice(0, 23)}-${createHash("sha256").update(id).digest("hex").slice(0, 6)}`;
}

/**
 * @param {Agent[]} agents
 * @returns {Member[]}
 */
function findMembers(agents) {
  return settings.agents.flatMap((name) => {
    const agent = agents.find(({ id }) => id === name.toLowerCase());
    if (!agent) console.warn(`Left out ${name}: OpenClaw has no agent with that id.`);
    return agent ? [{ ...agent, name, server: serverName(agent.id) }] : [];
  });
}

/**
 * Every agent sees every server unless it is denied, and could then act in another's name.
 * @param {Agent[]} agents
 * @param {Member[]} members
 */
function addServers(agents, members) {
  const earlier = Object.entries(section("mcp.servers")).filter(([, server]) => server.command === command);
  /** @type {Record<string, object | null>} */
  const servers = Object.fromEntries(earlier.map(([name]) => [name, null]));
  for (const { name, server } of members) servers[server] = { command, args: ["mcp", `--as=${name}`] };

  const ours = Object.keys(servers).map((server) => `${server}__*`);
  const configured = section("agents.entries");
  /** @type {Record<string, object>} */
  const entries = {};
  for (const { id } of agents) {
    /** @type {string[]} */
    const denied = configured[id]?.tools?.deny ?? [];
    const others = members.filter((member) => member.id !== id).map(({ server }) => `${server}__*`);
    const deny = [...denied.filter((tool) => !ours.includes(tool)), ...others];
    if (deny.join() !== denied.join()) entries[id] = { tools: { deny } };
  }
  const denials = Object.keys(entries).length > 0 ? { agents: { entries } } : {};
  openclaw(["config", "patch", "--stdin"], JSON.stringify({ mcp: { servers }, ...denials }));
}

/** @param {string} workspace */
function addStandingOrder(workspace) {
  const order = readFileSync(join(folder, "AGENTS.block.md"), "utf8").trim();
  const file = join(workspace, "AGENTS.md");
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  // From the last opening mark, so that one which lost its end takes none of the user's text with it.
  const earlier = /<!-- pubverify: begin -->(?:(?!<!-- pubverify: begin -->)[^])*?<!-- pubverify: end -->/;
  mkdirSync(workspace, { recursive: true });
  writeFileSync(file, earlier.test(text) ? text.replace(earlier, () => order) : `${text}${text && "\n"}${order}\n`);
}

/** @param {string} agent Any: the hook serves them all, but OpenClaw asks for one. */
function addHook(agent) {
  const { managedHooksDir } = JSON.parse(openclaw(["hooks", "list", "--agent", agent, "--json"]));
  cpSync(join(folder, "hooks", "pubverify-sent"), join(managedHooksDir, "pubverify-sent"), { recursive: true });
  openclaw(["hooks", "enable", "pubverify-sent", "--agent", agent]);
}

function install() {
  /** @type {Agent[]} */
  const agents = JSON.parse(openclaw(["agents", "list", "--json"]));
  const members = findMembers(agents);
  if (members.length === 0) {
    const ids = agents.map(({ id }) => id).join(", ");
    throw new Error(`Name an [[agent]] after one of OpenClaw's (${ids}), and run pubverify init openclaw again.`);
  }
  addServers(agents, members);
  for (const { workspace } of members) addStandingOrder(workspace);
  openclaw(["skills", "install", join(folder, "skills", "pubverify"), "--global", "--force"]);
  addHook(members[0].id);
  console.log(`Installed for ${members.map(({ name }) => name).join(", ")}. Restart the Gateway, then run cron.sh.`);
}

try {
  install();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
