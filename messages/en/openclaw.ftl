## init openclaw

openclaw-configuration = Configuration: { $path }
openclaw-database = Database: { $database }
openclaw-agents = Agents: { $agents }
openclaw-owner = Owner: { $owners }
openclaw-night = The night starts at { $time } { $zone }
openclaw-no-configuration = There is no configuration. Write one with `pubverify init`, then run this again.
openclaw-no-agents = No agent is configured. Add an [[agent]] for each of OpenClaw's, then run this again.
openclaw-no-director = No agent is a director, so no cron decides reviews.
openclaw-no-owner = The owner is not known, so you would hear of each job twice. Run this again with --owner, such as telegram:4242.
openclaw-no-night = There is no [nightly], so no nightly job is made. The crons are set for a night at { $time } { $zone }
openclaw-no-binary = cannot tell where this program is: { $cause }
openclaw-path-not-text = { $path } is not valid UTF-8, so it cannot be written into OpenClaw's configuration

## doctor

openclaw-set-up = its MCP servers use this configuration and database, and its hooks are on; `openclaw cron list` shows the crons
openclaw-unreadable = { $path } is not plain JSON, so it was not examined
openclaw-program-gone = the MCP server { $name } runs { $path }, which is gone; run `pubverify init openclaw` and its install.js again
openclaw-other-database = the MCP server { $name } uses another database, { $theirs }; run `pubverify init openclaw` and its install.js again
openclaw-other-configuration = the MCP server { $name } reads another configuration, { $theirs }; run `pubverify init openclaw` and its install.js again
openclaw-unknown-agent = the MCP server { $name } acts as { $agent }, which is no [[agent]] here; run `pubverify init openclaw` and its install.js again
openclaw-stale = the agents, the time zone or the night's time have changed since { $folder } was written; run `pubverify init openclaw`, install.js and cron.sh again
openclaw-unserved = no MCP server or no OpenClaw agent for { $agents }; give the agent the same name in both programs, and run install.js again
openclaw-hook-off = the hook pubverify-sent is missing, old or off, so you may hear of each job twice; run install.js
openclaw-hook-no-owner = the hook knows no owner, so you hear of each job twice; run `pubverify init openclaw --owner ADDRESS` and its install.js
openclaw-no-channel = nothing wakes an agent for a job; add a [[channel]] of the kind openclaw
openclaw-webhooks-off = the Gateway takes no webhooks, so nothing wakes an agent for a job; set its `hooks.enabled` and `hooks.token`
