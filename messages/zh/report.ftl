## The report

report-title = { $days ->
    [1] 日报
    [7] 周报
   *[other] 数据报告
} { $dates }
report-dates = { $from } 至 { $to }
report-windows = 本期共 { $days } 天，上期为 { $previous }，时区 { $timezone }。
report-ends-today = 今天还没有过完，本期的数字可能还会增加。
report-closing = 以上数字均由快照 `{ $sha256 }` 算出。
report-note = 注（{ $name }）：{ $note }。
report-with-aside = { $what }（{ $aside }）
report-unknown = 未知
report-about = 约 { $value }
report-at-least = 至少 { $value }
report-total = 合计
report-more-rows = ……还有 { $count } 行，加上 --output report.html 可查看全部
report-summary-tab = 概要
report-column = { $name ->
    [date] 日期
    [problem] 问题
    [subject] 文章或工单
    [platform] 平台
    [agent] 智能体
    [number] 编号
    [account] 账号
    [this_window] 本期
    [window_before] 上期
    [change] 环比
    [basis] 依据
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
    [copies] 各平台
    [status] 状态
    [to_date] 累计阅读
    [read_on] 数据日期
    [source] 来源
    [claimed] 声称发布
    [verified] 已确认
    [failed] 未通过
    [open] 没有结论
    [false_success] 虚报率
    [minutes] 可见用时（分钟）
    [missed_reports] 漏报
    [last_count] 最近的累计阅读
   *[reason] 原因
}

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
    [post_failed] 未通过
    [post_lost] 已消失
    [another_author] 作者不是本账号
    [never_handed_in] 报告完成却没有文章
    [job_failed] 工单失败
   *[job_overdue] 工单逾期
}
report-jobs = 共 { $count } 个，最近一个：{ $name }
report-task = 监测 { $id }
report-job = 工单 { $id }

report-reads = 新增阅读
report-reads-line = 本期新增阅读{ $reads }
report-reads-changed = {" "}{ $reads }，上期 { $previous }，{ $change }
report-reads-some-changed = {" "}{ $reads }；只比较两期数据都齐全的账号，{ $change }
report-reads-and-previous = {" "}{ $reads }，上期 { $previous }，不计算环比（{ $reason }）
report-reads-alone = {" "}{ $reads }，没有可比的上期数据
report-reads-unknown = 无法得出（{ $reason }）
report-change = { $direction ->
    [up] 增长 { $percent }%
    [down] 下降 { $percent }%
   *[level] 持平
}
report-imported-line = 其中 { $reads } 来自后台导入。
report-unconfirmed-line = 【仅凭导入，未计入上面】未能确认的文章新增阅读{ $reads }
report-account-wide-line = 【后台日报，不可与上面相加】全账号阅读{ $reads }
report-basis = { $basis ->
    [pages] 公开页面
    [imports] 后台导入
    [both] 公开页面和后台导入
    [unconfirmed] 仅凭导入，未能确认
    [account_wide] 后台日报，全账号
   *[nothing] {""}
}
report-reads-chart = 各账号的新增阅读（灰色为上期）

report-followers = 粉丝与目标
report-followers-tab = 粉丝
report-followers-line = 粉丝 { $summary }
report-completion = 完成目标 { $target } 的 { $percent }%
report-goal-met = 已达成
report-on-pace = 跟得上进度
report-behind-pace = 落后于进度
report-old-followers = { $account } 最近一次读到粉丝数是在 { $date }，当时为 { $count }。
report-followers-chart = { $account } 的粉丝数

report-articles = 文章排行
report-best-article = 表现最好的是《{ $title }》，新增阅读 { $reads }。
report-no-best-article = 已确认的文章中，新增阅读不是未知就是 0，无法排名。
report-articles-chart = 新增阅读最多的文章
report-copy = { $platform } { $reads }{ $kind ->
    [imported] （导入）
    [unconfirmed] （仅凭导入，未计入）
   *[seen] {""}
}
report-imported-posts = 以下文章的阅读数只有后台导入为据：
report-imported-tab = 导入的阅读

report-agents = 智能体
report-agents-key = “未通过”包括已消失、作者不是本账号和始终没有交来的文章；“可见用时”是从发布到确认可见的中位数；“漏报”是工单开始或完成时智能体没有通知你、由 pubverify 代为通知的次数。

report-not-known = 还不知道的
report-all-known = 没有。每个账号、每篇文章的数据都已读到。
report-unknown-figure = { $account } 的{ $figure }未知：{ $reason }。
report-open-posts = { $account } 有 { $count } 篇文章未能确认是否公开可见。
report-uncounted-posts = 以下文章的阅读没有计入：
report-uncounted-tab = 未计入的文章
report-post-open = { $status ->
    [pending] 还在等待确认
    [held] 整个网站都打不开，暂缓判断
   *[unknown] 检查受阻，无法判断是否可见
}

## The short form

brief-so-far = { $title }（截至目前）
brief-item = · { $item }
brief-more = 另有 { $count } 项
brief-jobs = { $agent } 共 { $count } 个
brief-followers = 粉丝：
brief-articles = 新增阅读最多：
brief-article = 《{ $title }》{ $reads }
brief-agents = 智能体：
brief-agent = { $name }：声称发布 { $claimed } 篇，已确认 { $verified } 篇{ $failed ->
    [0] {""}
   *[other] ，未通过 { $failed } 篇
}{ $missed ->
    [0] {""}
   *[other] ，漏报 { $missed } 次
}
brief-unknown = 另有 { $count } 篇文章的新增阅读未知，没有计入。

## The command

report-unknown-form = 文件名必须以 .md、.html 或 .xlsx 结尾
report-no-accounts = 报告按账号统计。请在配置文件中添加 [[account]]，写明名称和平台
report-no-own-accounts = { $agent } 没有负责任何账号。请在某个 [[account]] 中写上 `agent = "{ $agent }"`
report-sent = 报告已发送到通知渠道 { $channel }。
report-queued = 报告正在排队，稍后由运行中的 pubverify 发往通知渠道 { $channel }。
report-not-sent-yet = 报告还没能发到通知渠道 { $channel }（{ $cause }），运行中的 pubverify 会再试。
report-refused = 通知渠道 { $channel } 拒收了这份报告（{ $cause }）。解决后请运行 `pubverify notify retry`。
report-saved = 报告已保存到 { $path }。

## A version 1 snapshot

snapshot-title = { $account }，{ $period }
snapshot-window = { $dates }（{ $timezone }）
snapshot-note = 注意：{ $note }。
snapshot-not-confirmed = 未确认
snapshot-closing = 数据来源：{ $source }。快照 `{ $sha256 }`。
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
report-pace-actual = 近期日均 { $gain }
report-pace-needed = 每日需要 { $gain }
