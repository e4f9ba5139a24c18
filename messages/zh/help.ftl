# The Chinese of `--help`. A message is a command, by its path; an attribute is a flag or an argument.
# The English is the doc comments in src/cli.

help = 以未登录读者的身份，确认发布的文章真的能被看到
    .as = 以配置中的某个智能体身份执行，权限不超过它的角色
    .config = 配置文件（也可用环境变量 PUBVERIFY_CONFIG）
    .db = 数据库：文件路径或 postgres://…，默认是用户数据目录下的文件
    .json = 输出 JSON，每行一个对象
    .verbose = 显示每个请求，以及判断的依据
    .help = 显示帮助
    .version = 显示版本
    .exit-codes = 退出码：0 已确认，1 未通过，2 用法或输入有误，3 待确认，4 无法判断。

# Flags that mean the same in several commands.
help-shared =
    .links = 文章链接，可以连同分享文案一起粘贴
    .from = 文章清单：表格、文本、Markdown、JSON Lines、订阅源或站点地图，可以是文件或网址，- 表示标准输入
    .title = 页面上应当显示的标题
    .text = 文章应当包含的文字：一句话或全文，纯文本或 Markdown
    .text-file = 同上，从文件读取
    .published-at = 发布时间，宽限期和期限由此起算，默认是现在
    .skip = 跳过收录检查：search（搜索）或 profile（作者主页）
    .browser = 遇到拦截或空白页时，改用本机未登录的 Chromium、Chrome 或 Edge
    .status = 只包括这些状态
    .platform = 只包括这个平台
    .account = 只包括这个账号
    .label = 只包括带这个标签的，可重复
    .since = 只包括此时间之后发布的
    .until = 只包括此时间之前发布的；只写日期则包含当天
    .task = 监测的编号或文章链接
    .channel = 只限这个通知渠道
    .format = 输出格式，markdown 是给人看的表格
    .envelope = 交接单文件，- 表示标准输入
    .id = 编号
    .note = 理由

## Checking and watching

help-check = 以未登录读者的身份，立即检查文章
    .output = 在原表各列之后附上结论，写成 .xlsx、.csv 或 .jsonl
    .wait = 按平台的节奏反复检查，最多等这么久（90s、30m、2h）
    .save-har = 保存网站的响应，之后用 --replay 可以离线得出同样的结论
    .replay = 不发请求，依据保存的检查记录或浏览器无痕窗口导出的 HAR 判断
help-add = 添加监测：等到文章真正可见，之后继续盯着
    .account = 文章所属的账号
    .job = 文章所属的工单
    .label = 标签，便于以后筛选，可重复
    .watch-for = 监测多久，默认 30d
help-demo = 在模拟网站上演示完整流程，不用联网，也不用配置
    .serve = 演示结束后打开面板
    .listen = 面板的地址，端口填 0 表示任选一个空闲端口
help-run = 持续执行到期的检查并发送通知
    .once = 做完当前到期的事就退出
help-serve = 持续监测，同时提供面板、API 和 MCP
    .listen = 监听的地址和端口
help-list = 列出监测
help-show = 查看一项监测的经过和通知回执
    .save-har = 导出历次状态变化所依据的响应，供 `check --replay` 使用
help-look = 立即检查某项监测的文章
    .replay = 用这份无痕窗口导出的 HAR 作为本次检查
help-wait = 等到监测有结论为止，期间按时检查
    .timeout = 最多等这么久，超时的退出码是 3
help-cancel = 取消一项监测，或所有符合条件的监测
help-export = 把监测及每天的确认记录导出为 .xlsx、.csv 或 .jsonl
    .file = 要写入的文件
help-notify = 测试通知渠道，查看或重发未送达的通知
help-notify-test = 向每个通知渠道发一条测试消息
help-notify-list = 列出还有渠道没收到的通知
    .all = 连同已送达的一起列出
    .limit = 最多显示多少条，最新的在前
help-notify-retry = 立即重发未送达的通知
    .events = 只重发这些通知；从未收到它们的渠道也会收到

## Figures

help-report = 查看一周的情况：出了什么问题、新增阅读、粉丝、文章排行和各智能体的表现
    .account = 只看这个账号，可重复，默认是全部
    .from = 起始日期，默认是结束日期往前推 6 天
    .to = 结束日期，默认是今天
    .output = 保存为 .md、.html 或 .xlsx 文件
    .send = 把简报发到通知渠道
help-counts = 导入只有账号主人才能看到的数据
help-counts-import = 导入平台后台导出的数据表
    .file = 表格，--from 支持的格式都可以
    .account = 数据所属的账号，须已写在配置里
    .source = 数据来源
    .collected-at = 没有日期的行是什么时候读取的，默认是现在
    .add = 为还没有监测的链接添加监测
help-kpi = 生成和校验数据快照
help-kpi-compute = 根据原始数据文件计算快照，不需要数据库
    .input = 输入文件，- 表示标准输入
help-kpi-snapshot = 根据已有记录生成并保存某个账号的快照
    .account = 配置里的账号
    .from = 起始日期
    .to = 结束日期
help-kpi-show = 显示已保存的快照
    .sha256 = 快照的完整哈希值
help-kpi-verify = 用快照自带的输入重新计算，核对是否一致
    .snapshot = 快照文件，- 表示标准输入
help-kpi-schema = 输出 JSON Schema
    .of = 哪种文档
help-lint = 对照快照，核对报告里的数字和说法
    .report = 中文或英文的报告，- 表示标准输入
    .snapshot = 报告所依据的快照
help-handoff = 生成和校验智能体之间的交接单
help-handoff-build = 把快照、你的解读和请求装进交接单
    .snapshot = `kpi` 输出的快照
    .from = 提出请求的智能体
    .to = 负责决定的智能体
    .status = 你的判断，例如 ahead_of_required_pace 或 behind_required_pace
    .evidence = 所依据的指标，例如 followers.pace_ratio
    .request = 希望对方做出的决定
    .text = 说明文字，须通过报告核对
    .blocker = 遇到的障碍，可重复
help-handoff-verify = 校验交接单，列出所有问题

## Agents

help-job = 登记和跟进智能体的工单
help-job-start = 登记一张工单，逾期或没有汇报时会提醒负责人
    .name = 要做的事
    .agent = 由谁来做，默认是发起的智能体
    .due = 截止时间，或 2h 这样的时长，默认 24h
    .expect = 文章须在这个平台上确认可见，工单才算完成
help-job-accept = 接下工单
help-job-delegate = 把工单转交给另一个智能体，并通知负责人
    .to = 由谁接手
help-job-finish = 声明工作已做完，不会发送任何消息
    .receipt = 做了什么
help-job-fail = 放弃工单，并通知负责人
    .reason = 出了什么问题
help-job-notified = 供智能体运行环境的钩子使用：记录一条确实送达负责人的消息
    .kind = 消息类型，默认是工单当前该发的那种
    .message-id = 消息服务给出的消息编号
help-job-list = 列出工单
help-job-show = 查看工单及其文章和通知
help-job-import = 把 OpenClaw 子智能体的运行记录导入为工单
    .file = `openclaw tasks list --json` 的输出，- 表示标准输入
help-review = 提交复盘，并做出决定
help-review-submit = 提交交接单，等待决定
help-review-list = 列出复盘，各账号使用同一组指标
help-review-approve = 批准请求，并为提出者生成工单
help-review-reject = 驳回请求
help-review-escalate = 把请求交给负责人决定
help-audit = 查看谁提议、谁批准、谁执行，以及哪些操作被拒绝
help-mcp = 通过标准输入输出提供 MCP 服务；不加 --as 时只能检查和监测
help-token = 创建和撤销面板、API、MCP 使用的令牌
help-token-create = 创建令牌，只显示一次
    .agent = 给谁使用
    .role = 角色，决定它的权限
help-token-list = 列出令牌
help-token-revoke = 撤销令牌，立即生效
    .token = 令牌的编号，或令牌本身

## Setting up

help-init = 生成带注释的配置文件，或智能体运行环境所需的文件
    .force = 覆盖内容不同的已有文件
help-init-openclaw = 生成 OpenClaw 所需的技能、常驻指令、钩子和定时任务模板
    .folder = 写到哪个文件夹
help-doctor = 检查配置、数据库、代理、通知渠道、浏览器和积压情况
    .online = 同时用各平台最近确认的一篇文章，试一遍每种访问方式
help-platforms = 列出支持的平台、各自的确认条件和检查频率
help-rename-account = 把账号改名前的文章和数据归到新名称下
    .old = 原来的名称
    .new = 配置里现在的名称
help-db = 备份数据库，或迁移到 PostgreSQL
help-db-copy = 把全部数据复制到一个空数据库，例如从 SQLite 到 PostgreSQL
    .destination = 目标：postgres://… 或文件路径
    .to = 同上，写成选项的形式
    .from = 来源，默认是 --db
help-db-backup = 把 SQLite 数据库备份到文件，不用停机
    .file = 要写入的文件
    .force = 文件已存在时覆盖
help-completions = 输出命令行补全脚本
    .shell = 哪种 shell
