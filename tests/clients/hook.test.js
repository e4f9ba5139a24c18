import assert from "node:assert/strict";
import { test } from "node:test";

import handler from "../../integrations/openclaw/hooks/pubverify-sent/handler.js";
import { world } from "./world.js";

test("the hook records only successful sends to the owner that name a job", async (t) => {
  const { env, run } = await world(t);
  Object.assign(process.env, env, { PUBVERIFY_OWNER: "ou_owner, ou_deputy" });
  run("job", "start", "--name", "n", "--agent", "writer");
  const send = (context) =>
    handler({ type: "message", action: "sent", timestamp: new Date(0), context: { to: "ou_owner", success: true, channelId: "feishu", ...context } });

  await send({ content: "[job 1 done]", success: false });
  await send({ content: "[job 1 done]", to: "ou_stranger" });
  await send({ content: "已通知" });
  await send({ content: "收到 [job 1 ack]", messageId: "--x; ls" });
  run("job", "finish", "1");
  await send({ content: "Job #1 is finished" });
  const notices = run("job", "show", "1").notified.map(({ kind, message_id }) => [kind, message_id]);
  assert.deepEqual(notices, [["ack", "--x; ls"], ["done", "feishu:1970-01-01T00:00:00.000Z"]]);
});

test("the owner may be given with or without the channel, as OpenClaw may give the address", async (t) => {
  const { env, run } = await world(t);
  run("job", "start", "--name", "n", "--agent", "writer");
  for (const owner of ["4242", "telegram:4242", "slack:4242", ""]) {
    Object.assign(process.env, env, { PUBVERIFY_OWNER: owner });
    for (const to of ["4242", "telegram:4242", "telegram:14242", "telegram:"]) {
      const messageId = `${owner} ${to}`;
      const context = { to, success: true, channelId: "telegram", content: "[job 1 ack]", messageId };
      await handler({ type: "message", action: "sent", timestamp: new Date(0), context });
    }
  }
  assert.deepEqual(
    run("job", "show", "1").notified.map(({ message_id }) => message_id),
    ["4242 4242", "4242 telegram:4242", "telegram:4242 4242", "telegram:4242 telegram:4242"],
  );
});
