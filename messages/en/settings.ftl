page-settings = Settings
settings-saved = Saved, and in effect.
settings-save = Save
settings-changed = changed the settings { $subject }
settings-no-file = this dashboard has no configuration file, so its settings cannot be changed
settings-edit-by-hand = the configuration writes { $key } in a form that this page cannot change; edit the file itself
settings-no-such-entry = the configuration has nothing named { $name }
settings-not-a-number = “{ $text }” is not a whole number; type digits only
settings-choose-kind = the address does not say which service it is for; choose one
settings-language = Language
settings-as-system = As the system
settings-timezone = Time zone
settings-evening = Time of the evening’s message
settings-weekly = Day of the week’s report
settings-public-url = This dashboard’s address, for links in messages (optional)
settings-weekday = { $name ->
    [monday] Monday
    [tuesday] Tuesday
    [wednesday] Wednesday
    [thursday] Thursday
    [friday] Friday
    [saturday] Saturday
   *[sunday] Sunday
}
settings-section = { $name ->
    [account] Accounts
    [channel] Where messages go
   *[agent] Agents
}
settings-new = { $name ->
    [account] Add an account with no link
    [channel] Add a chat or mailbox
   *[agent] Add an agent
}
settings-remove = Remove
settings-remove-now = Remove it
settings-remove-means = { $name ->
    [account] Its posts and counts are kept, and come back if you add it again under this name.
    [channel] It gets no more messages.
   *[agent] Its tokens work until you revoke them.
}
settings-name = Name
settings-goal = Goal in followers (optional)
settings-goal-date = By this day
settings-profile = Link of its profile (optional)
settings-author = The name that its posts show (optional)
settings-agent = The agent that answers for it
settings-follow = Watch each new post on its list
settings-every-article = Every article should appear here
settings-paste-profile = Paste the link of a profile or a feed
settings-find-posts = Find its posts
settings-follow-title = Follow an account
settings-found = Posts found: { $count }
settings-add-account = Add this account
settings-channel-kind = { $name ->
    [feishu] Feishu
    [dingtalk] DingTalk
    [wecom] WeCom
    [slack] Slack
    [telegram] Telegram
    [email] Mail
    [openclaw] OpenClaw
   *[webhook] Webhook
}
settings-kind = Service
settings-bot-address = The bot’s address, or the mail server’s
settings-bot-secret = Its signing secret, token or password (if it has one)
settings-secret-kept = Not shown. Leave it blank to keep it
settings-prefix = Keyword that the bot demands (optional)
settings-quiet-hours = Quiet hours, like 23:00-08:00 (optional)
settings-telegram-and-mail = For Telegram and mail
settings-chat-id = Telegram’s chat id
settings-mail-from = Sender
settings-mail-to = Recipients, with commas between
settings-send-test = Send a test message
settings-test-sent = The service accepted the test message.
settings-test-failed = The test message did not arrive: { $cause }
settings-role = Role
settings-mcp = MCP settings
settings-mcp-here = For an agent on this machine:
settings-mcp-elsewhere = An agent on another machine needs a token.
settings-make-token = Make a token
settings-token-shown-once = Copy this now. Its token is not shown again.
daemon-installed = pubverify is started, and starts again after a restart. It is described in { $file }
daemon-uninstalled = pubverify no longer starts by itself. Its store and configuration are kept.
daemon-running = running, as described in { $file }
daemon-stopped = installed in { $file }, and not running; run `pubverify serve` to see why
daemon-not-installed = not installed; run `pubverify service install`
daemon-program-failed = `{ $program }` failed: { $cause }. Where it cannot be used, have cron run `pubverify run --once`
daemon-no-linger = It stops when you log out, until you run `sudo loginctl enable-linger $USER`.
daemon-set-variables = It sees only lasting variables. Unless you have, set these with `setx` and install it again: { $names }
