// The official client, which also checks each result against its tool's output schema.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { binary, title, world } from "./world.js";

for (const revision of ["2025-11-25", "2026-07-28"]) {
  for (const face of ["stdio", "http"]) {
    test(`${revision} over ${face}`, async (t) => {
      const { env, served, post, run } = await world(t);
      const connect = async (agent, role) => {
        const headers = { authorization: `Bearer ${run("token", "create", "--agent", agent, "--role", role).token}` };
        const options = revision === "2026-07-28" ? { versionNegotiation: { mode: { pin: revision } } } : {};
        const client = new Client({ name: "test", version: "1" }, options);
        await client.connect(
          face === "stdio"
            ? new StdioClientTransport({ command: binary, args: ["mcp", "--as", agent], env })
            : new StreamableHTTPClientTransport(new URL("/mcp", served.url), { requestInit: { headers } }),
        );
        t.after(() => client.close());
        assert.equal(client.getNegotiatedProtocolVersion(), revision);
        const { tools } = await client.listTools();
        assert.ok(tools.every((tool) => tool.outputSchema && Object.keys(tool.annotations).length === 4));
        assert.equal(tools.some((tool) => tool.name === "approve_review"), role === "director");
        return async (name, given = {}) => {
          const result = await client.callTool({ name, arguments: given });
          assert.ok(!result.isError, result.content[0].text);
          return result.structuredContent;
        };
      };
      const [writer, media] = [await connect("writer", "platform"), await connect("media", "director")];

      assert.equal((await writer("check_post", { url: post, title })).status, "verified");
      const job = await writer("start_job", { name: "publish", expect: ["web"] });
      const task = await writer("watch_post", { url: post, title, job: job.id });
      assert.equal((await writer("get_task", { id: task.id })).account, "main");
      assert.equal((await writer("list_tasks")).items.length, 1);
      assert.equal((await writer("finish_job", { id: job.id })).status, "verifying");

      const { snapshot_sha256 } = await writer("make_snapshot", { account: "main", from: "2026-01-01", to: "2026-01-02" });
      assert.equal((await writer("lint_report", { snapshot_sha256, report: "We have 0 followers." })).pass, false);
      const proposal = { to: "media", status: "no_data", evidence: ["publishing.submitted"], request: "wait" };
      const review = await writer("submit_review", { snapshot_sha256, ...proposal });
      assert.equal((await media("list_reviews", { status: "pending" })).items.length, 1);
      const approved = await media("approve_review", { id: review.id });
      assert.equal((await writer("accept_job", { id: approved.job })).name, "wait");
      assert.ok((await media("list_audit")).items.some((entry) => entry.action === "review.approve"));
    });
  }
}
