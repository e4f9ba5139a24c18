page-settings = 设置
settings-saved = 已保存，立即生效。
settings-save = 保存
settings-changed = 修改了设置 { $subject }
settings-no-file = 这个面板没有配置文件，不能修改设置
settings-edit-by-hand = 配置文件里 { $key } 的写法无法在页面上修改，请直接编辑文件
settings-no-such-entry = 配置里没有“{ $name }”
settings-not-a-number = “{ $text }”不是整数，请只填数字
settings-choose-kind = 从这个地址看不出是哪种渠道，请选择类型
settings-language = 语言
settings-as-system = 跟随系统
settings-timezone = 时区
settings-evening = 每晚几点发日报
settings-weekly = 周几发周报
settings-public-url = 本面板的网址，用于消息里的链接（可选）
settings-weekday = { $name ->
    [monday] 周一
    [tuesday] 周二
    [wednesday] 周三
    [thursday] 周四
    [friday] 周五
    [saturday] 周六
   *[sunday] 周日
}
settings-section = { $name ->
    [account] 账号
    [channel] 消息发到哪里
   *[agent] 智能体
}
settings-new = { $name ->
    [account] 添加没有主页链接的账号
    [channel] 添加群机器人或邮箱
   *[agent] 添加智能体
}
settings-remove = 删除
settings-remove-now = 确认删除
settings-remove-means = { $name ->
    [account] 它的文章和数据会保留，用同一个名称重新添加即可恢复。
    [channel] 它将不再收到消息。
   *[agent] 它的令牌在吊销之前仍然有效。
}
settings-name = 名称
settings-goal = 粉丝目标（可选）
settings-goal-date = 目标日期
settings-profile = 主页链接（可选）
settings-author = 文章上显示的作者名（可选）
settings-agent = 负责它的智能体
settings-follow = 自动监测它的每篇新文章
settings-every-article = 每篇文章都应发到这里
settings-paste-profile = 粘贴主页或订阅源的链接
settings-find-posts = 查找文章
settings-follow-title = 添加账号
settings-found = 找到 { $count } 篇文章
settings-add-account = 添加这个账号
settings-channel-kind = { $name ->
    [feishu] 飞书
    [dingtalk] 钉钉
    [wecom] 企业微信
    [slack] Slack
    [telegram] Telegram
    [email] 邮件
    [openclaw] OpenClaw
   *[webhook] Webhook
}
settings-kind = 类型
settings-bot-address = 机器人地址（或邮件服务器地址）
settings-bot-secret = 签名密钥、令牌或密码（没有可不填）
settings-secret-kept = 不会再显示，留空即保持不变
settings-prefix = 机器人要求的关键词（可选）
settings-quiet-hours = 免打扰时段，如 23:00-08:00（可选）
settings-telegram-and-mail = Telegram 和邮件的设置
settings-chat-id = Telegram 的会话编号
settings-mail-from = 发件人
settings-mail-to = 收件人，用逗号分隔
settings-send-test = 发一条测试消息
settings-test-sent = 测试消息已送达。
settings-test-failed = 测试消息没有送达：{ $cause }
settings-role = 角色
settings-mcp = MCP 设置
settings-mcp-here = 智能体在这台电脑上时，把这段填进它的设置：
settings-mcp-elsewhere = 智能体在别的电脑上时，需要一个令牌。
settings-make-token = 生成令牌
settings-token-shown-once = 请现在复制，令牌不会再次显示。
daemon-installed = pubverify 已启动，重启电脑后会自动运行。启动设置保存在 { $file }
daemon-uninstalled = pubverify 不再自动运行。数据和配置都还在。
daemon-running = 正在运行，启动设置保存在 { $file }
daemon-stopped = 已安装（{ $file }），但没有在运行。请执行 `pubverify serve` 查看原因
daemon-not-installed = 尚未安装。请执行 `pubverify service install`
daemon-program-failed = `{ $program }` 执行失败：{ $cause }。如果这台电脑用不了它，请改用定时任务执行 `pubverify run --once`
daemon-no-linger = 注销后它会停止。要一直运行，请执行 `sudo loginctl enable-linger $USER`。
daemon-set-variables = 它只能读到永久的环境变量。如果还没有设置，请用 `setx` 设置这些变量后重新安装：{ $names }
