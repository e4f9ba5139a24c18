## The report

report-title = { $days ->
    [1] 日报
    [7] 周报
   *[other] 数据报告
} { $dates }
report-dates = { $from } 至 { $to }
report-closing = 上期为 { $previous }，时区 { $timezone }
report-snapshot = 快照 `{ $sha256 }`
report-snapshot-start = 快照 { $start }…
report-with-aside = { $what }（{ $aside }）
report-quoted = 《{ $title }》
report-unknown = 未知
report-about = 约 { $value }
report-at-least = 至少 { $value }
report-about-or-more = 约 { $value }+
report-unclear = { $value }（涨跌难定）
report-total = 合计
report-more-rows = ……还有 { $count } 行，加上 --output report.html 可查看
report-summary-tab = 概要
report-column = { $name ->
    [date] 日期
    [problem] 问题
    [subject] 文章或工单
    [platform] 平台
    [ending] 结果
    [agent] 智能体
    [number] 编号
    [account] 账号
    [this_window] 本期
    [low] 最少
    [high] 最多
    [window_before] 上期
    [change] 环比
    [followers] 粉丝
    [gained] 净增
    [goal] 目标
    [completion] 完成率
    [daily] 日均净增
    [needed_daily] 每天需增
    [progress] 进度
    [rank] 名次
    [article] 文章
    [earned] 新增阅读
    [first_hours] 前 48 小时
    [usual] 平时
    [copies] 各平台
    [claimed] 声称发布
    [verified] 已确认
    [failed] 虚报
    [lost] 被下架
    [open] 没有结论
    [false_success] 虚报率
    [minutes] 可见用时（分钟）
    [missed_reports] 漏报
   *[source] 来源
}

## The answer

report-total-reads = 阅读 { $reads }
report-no-reads = 还没有阅读数据
report-lacking = { $accounts }的数据不全
report-impressions = { $accounts }的数可能是展现量，导入后台数据才能核对
report-accounts = { $count } 个账号
report-total-and-change = { $total }，{ $change }
report-total-and-some-change = { $total }；其中{ $accounts }{ $change }
report-before = { $days ->
    [1] 前一天
    [7] 上周
   *[other] 上期
}
report-change = { $direction ->
    [up] 比{ $before }多 { $percent }
    [down] 比{ $before }少 { $percent }
    [level] 与{ $before }持平
   *[unclear] 与{ $before }比涨跌难定
}
report-rough-change = 估算 { $signed }，在误差范围内
report-source = { $source ->
    [pages] 公开页面
    [imports] 后台导入
    [daily_rows] 后台日报
   *[mixed] 公开页面和后台导入
}
report-source-until = { $source }，数据到 { $day }
report-interpolated = 按前后读数估算
report-account-change = 环比 { $change }
report-account-no-reads = { $reason ->
    [no_reads_shown] 没有阅读数
    [no_start] 刚开始记录，还算不出新增阅读
    [total_fell] 累计阅读不升反降，算不出新增
   *[other] 这几天的阅读还没读到或导入
}
report-best-article = 最受欢迎：《{ $title }》，阅读 { $reads }
report-first-hours = 前 48 小时是平时的 { $ratio } 倍
report-renew-goal = { $accounts }的粉丝目标已经到期，请设定新的目标。
report-unfiled = 《{ $title }》{ $count ->
    [1] {""}
   *[other] 等 { $count } 篇
}不属于任何账号，没有计入。

## The details

report-problems = 出了什么问题
report-problem-count = { $span ->
    [since_last] 上次报告以来
   *[window] 本期
}{ $count ->
    [0] 没有文章未通过或消失，也没有工单失败或逾期。
   *[other] 有 { $count } 个问题。
}
report-problem-and-overdue-count = { $span ->
    [since_last] 上次报告以来
   *[window] 本期
}{ $count ->
    [0] 没有文章未通过或消失，但有
   *[other] 有 { $count } 个问题，另有
} { $overdue } 个工单逾期。
report-problem = { $kind ->
    [post_failed] 没发出去
    [post_lost] 发出后消失
    [post_unlisted] 从后台列表里消失
    [another_author] 作者不是本账号
    [never_handed_in] 该发却没有发
    [job_failed] 工单失败
   *[job_overdue] 工单逾期
}
report-ending = { $ending ->
    [came_back] 后来已恢复
    [sent_again] 已重发
    [cancelled] 已取消监测
   *[none] 仍看不到
}
report-jobs = 共 { $count } 个，最近一个：{ $name }
report-task = 监测 { $id }
report-job = 工单 { $id }
report-unfiled-posts = 以下文章不属于任何账号，归入账号后才会计入。{ $advice }
report-unfiled-advice = 请运行 `pubverify add 链接 --account 账号`。
report-unfiled-tab = 没有账号的文章

report-reads = 新增阅读
report-compared = 环比按同口径的 { $current } 对 { $previous }
report-reads-chart = 各账号的新增阅读（灰色为上期）

report-articles = 文章排行
report-articles-chart = 新增阅读最多的文章
report-copy = { $platform } { $reads }
report-first-hours-key = “前 48 小时”只算有读数的平台；“平时”是这些账号最近文章同期阅读的中位数之和。
report-more-articles = 还有 { $count } 篇阅读更少的文章，只记在快照里。

report-followers = 粉丝与目标
report-followers-tab = 粉丝
report-followers-count = 粉丝 { $count }
report-completion = 完成目标 { $target } 的 { $percent }%
report-progress = { $progress ->
    [met] 目标已达成
    [passed] 目标已到期，未达成
    [on_pace] 跟得上进度
   *[behind] 落后于进度
}
report-pace-actual = 近期日均 { $gain }
report-pace-needed = 每日需要 { $gain }
report-followers-chart = { $account } 的粉丝数

report-agents = 智能体
report-agents-key = “虚报”是草稿、被拒、被隐藏、别人的文章，以及该发却没有发的；发出后被下架不算虚报。“可见用时”是从发布到确认可见的中位数。“漏报”是智能体没有通知你、由 pubverify 代为通知的次数。

report-doubts = 关于这些数字
report-ends-today = 今天还没过完，数字还会增加。
report-doubt = { $accounts }的{ $topic ->
    [reads] 阅读
    [change] 环比
   *[followers] 净增粉丝
}：{ $doubt }。
report-unidentified = { $accounts }还无法核对作者，别人的文章也会被算进来。请给账号填上主页链接或作者名。

## The short form

brief-headline = { $days ->
    [1] 日报
    [7] 周报
   *[other] 数据报告
} { $dates }：{ $headline }
brief-item = · { $item }
brief-more = 另有 { $count } 项
brief-completed = 补上后台数据后的{ $week }
brief-jobs = { $agent } 共 { $count } 个

## The command

report-unknown-form = 文件名必须以 .md、.html 或 .xlsx 结尾
report-no-accounts = 报告按账号统计。请在配置文件中添加 [[account]]，写明名称和平台
report-no-own-accounts = { $agent } 没有负责任何账号。请在某个 [[account]] 中写上 `agent = "{ $agent }"`
report-bad-input = 无法算出快照：输入中的 { $path } 有误。这是 pubverify 的缺陷，请反馈
report-broke = 生成报告时出错。这是 pubverify 的缺陷，请反馈
report-sent = 报告已发送到通知渠道 { $channel }。
report-queued = 报告正在排队，稍后由运行中的 pubverify 发往通知渠道 { $channel }。
report-not-sent-yet = 报告还没能发到通知渠道 { $channel }（{ $cause }），运行中的 pubverify 会再试。
report-refused = 通知渠道 { $channel } 拒收了这份报告（{ $cause }）。解决后请运行 `pubverify notify retry`。
report-saved = 报告已保存到 { $path }。

## A snapshot of version 1 or 2

snapshot-title = { $account }，{ $period }
snapshot-window = { $dates }（{ $timezone }）
snapshot-note = 注意：{ $note }。
snapshot-not-confirmed = 未确认
snapshot-closing = 数据来源：{ $source }
snapshot-name = { $name }{ $unit ->
    [percent] （%）
    [minutes] （分钟）
   *[other] {""}
}
snapshot-column = { $name ->
    [name] 指标
    [figure] 路径
    [value] 数值
    [note] 说明
    [post] 文章
    [reads] 累计阅读
    [favorites] 收藏
    [likes] 点赞
    [comments] 评论
    [shares] 转发
    [favorite_rate_pct] 收藏率（%）
    [reads_gain] 新增阅读
    [left_out] 未计入的文章
    [status] 状态
   *[reason] 原因
}
