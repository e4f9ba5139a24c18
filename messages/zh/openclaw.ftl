## init openclaw

openclaw-configuration = 配置文件：{ $path }
openclaw-database = 数据库：{ $database }
openclaw-agents = 智能体：{ $agents }
openclaw-owner = 负责人：{ $owners }
openclaw-night = 每晚复盘从 { $time } 开始（{ $zone }）
openclaw-no-configuration = 还没有配置文件。请先用 `pubverify init` 生成一份，再重新运行本命令。
openclaw-no-agents = 还没有配置智能体。请为 OpenClaw 的每个智能体添加一段 [[agent]]，再重新运行本命令。
openclaw-no-director = 没有担任总监（`director`）的智能体，因此不会定时审批复盘。
openclaw-no-owner = 还不知道负责人的地址，每个工单的消息你都会收到两遍。请加上 --owner 重新运行，地址形如 telegram:4242。
openclaw-no-night = 没有配置 [nightly]，不会生成每晚的复盘工单。定时任务暂按 { $time }（{ $zone }）安排
openclaw-no-binary = 无法确定本程序所在的位置：{ $cause }
openclaw-path-not-text = 路径 { $path } 不是有效的 UTF-8，无法写入 OpenClaw 的配置

## doctor

openclaw-set-up = MCP 服务用的是当前的配置文件和数据库，钩子也已启用。定时任务请用 `openclaw cron list` 查看
openclaw-unreadable = { $path } 不是标准 JSON，未做检查
openclaw-program-gone = MCP 服务 { $name } 要运行的 { $path } 已不存在。请重新运行 `pubverify init openclaw` 和它生成的 install.js
openclaw-other-database = MCP 服务 { $name } 用的是另一个数据库：{ $theirs }。请重新运行 `pubverify init openclaw` 和它生成的 install.js
openclaw-other-configuration = MCP 服务 { $name } 读的是另一份配置：{ $theirs }。请重新运行 `pubverify init openclaw` 和它生成的 install.js
openclaw-unknown-agent = MCP 服务 { $name } 以 { $agent } 的身份运行，但配置中没有这个智能体。请重新运行 `pubverify init openclaw` 和它生成的 install.js
openclaw-stale = 生成 { $folder } 之后，智能体、时区或复盘时间有过改动。请重新运行 `pubverify init openclaw`、install.js 和 cron.sh
openclaw-unserved = { $agents } 在 OpenClaw 中没有对应的 MCP 服务或智能体。请让两边的名称一致，再重新运行 install.js
openclaw-hook-off = 钩子 pubverify-sent 未安装、未启用或版本过旧，工单消息可能会收到两遍。请运行 install.js
openclaw-hook-no-owner = 钩子不知道负责人的地址，工单消息会收到两遍。请运行 `pubverify init openclaw --owner 地址` 和它生成的 install.js
openclaw-no-channel = 有新工单时无法唤醒智能体。请添加一个 `kind` 为 `openclaw` 的 [[channel]]
openclaw-webhooks-off = 网关没有开启 Webhook，有新工单时无法唤醒智能体。请设置它的 `hooks.enabled` 和 `hooks.token`
