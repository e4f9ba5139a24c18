## Why a figure is null, and what it leaves out

reason-too-large = 数值太大，无法精确表示
reason-no-goal = 没有设定目标
reason-no-days-remain = 已经没有剩余天数
reason-goal-passed = 目标日期已过
reason-goal-undated = 目标没有设定日期
reason-goal-met = 目标已经达成
reason-no-followers-at-end = 本期最后 48 小时内没有读到，也没有导入粉丝数
reason-no-followers-at-start = 缺少可供比较的期初粉丝数
reason-not-exact = 平台只显示约数，无法求差
reason-no-reads-yet = 还没有阅读
reason-count-not-confirmed = 这项数据没有得到确认
reason-no-reads-at-start = 缺少可供比较的期初阅读数
reason-no-confirmed-count = 没有一篇文章有已确认的数据
reason-no-reads-and-favorites = 没有一篇文章同时有已确认的阅读数和收藏数
reason-no-exact-pair = 没有一篇文章在期初和期末都有精确的阅读数
reason-no-reads-before = 期初还没有阅读
reason-no-new-count = 新文章都没有已确认的阅读数
reason-none-visible = 本期没有文章变为可见
reason-not-all-goals = 有的账号没有设定目标
reason-not-all-followers = 有的账号缺少这项数据
reason-goal-dates-differ = 各账号的目标日期不一致
reason-reads-never-seen = 没有读到过阅读数
reason-reading-too-old = 最近的读数已是 48 小时以前的
reason-not-read-within = 本期内没有读到新的阅读数
reason-age-unknown = 平台没有给出发布时间，首次读到的阅读数又高得不像新文章，请导入带发布时间的后台数据
reason-no-post-counts = 没有可以计入的文章
reason-no-post-read-twice = 没有一篇文章在期初和期末都有阅读数
reason-no-daily-rows = 导入的数据不含这些日期
reason-no-account-has-both = 没有一个账号两期的数据都齐全
reason-not-read-on-last-day = 多数文章还没有本期最后一天的数据，两期天数不等
reason-no-previous-reads = 上期没有新增阅读
reason-no-claim-settled = 它交来的文章都还没有结论
reason-none-timed = 没有一篇文章从发布起一直监测到可见

caveat-rounded-count = 依据的是约数
caveat-rounded-counts = 依据的数据中有约数
caveat-lower-bounds = 依据的数据中有“10万+”这样的下限值
caveat-left-out = { $all } 篇文章中有 { $count } 篇未计入
caveat-hours-apart = 两次读数相隔 { $hours } 小时，而 days_elapsed 为 { $days }
caveat-ends-today = 本期截至今天，最后一天还没有过完
caveat-days-spanned = 两次读数相隔 { $days } 天，而本期共 { $window_days } 天
caveat-spans-differ = 有的账号的两次读数与本期的起止不一致
caveat-some-accounts = 只比较了 { $all } 个账号中的 { $compared } 个
caveat-partial-sums = 参与比较的合计不完整或含有约数
caveat-read-early = 有 { $count } 篇文章的数据没有更新到该期最后一天
caveat-unconfirmed-posts = 不含 { $count } 篇未能确认的文章
caveat-age-in-doubt = 有 { $count } 篇按新文章从 0 算起，但平台没有给出发布时间，首次读到的阅读数又偏高，可能是旧文
caveat-not-read-on-last-day = 有 { $count } 篇文章没有本期最后一天的数据
caveat-unequal-spans = 有的文章两次读数的间隔不是整整一期
caveat-missing-days = 导入的数据缺少其中 { $days } 天

left-out-more-favorites = 同一次读数中收藏数多于阅读数
left-out-another-author = 页面显示的作者不是本账号
left-out-no-author = 账号配置了作者，但页面没有显示作者
source-page = { $road ->
    [browser] 公开页面（浏览器）
    [har] 公开页面（HAR 记录）
   *[http] 公开页面
}
source-profile = 公开主页
source-none = 没有读数

## The names of figures, by section and field

figure-name = { $key ->
    [followers-target] 粉丝目标
    [followers-current] 粉丝数
    [followers-previous] 期初粉丝数
    [followers-period_gain] 净增粉丝
    [followers-completion_pct] 粉丝目标完成率
    [followers-gap] 距粉丝目标的差距
    [followers-required_daily_gain] 达标所需日均涨粉
    [followers-actual_daily_gain] 实际日均涨粉
    [followers-pace_ratio] 实际涨粉速度与所需速度之比
    [content-post_count] 已确认的文章数
    [content-total_reads] 累计阅读
    [content-total_favorites] 累计收藏
    [content-total_likes] 累计点赞
    [content-total_comments] 累计评论
    [content-total_shares] 累计转发
    [content-favorite_rate_pct] 收藏率
    [content-left_out_count] 未计入的文章数
    [posts-reads] 累计阅读
    [posts-favorites] 累计收藏
    [posts-likes] 累计点赞
    [posts-comments] 累计评论
    [posts-shares] 累计转发
    [posts-favorite_rate_pct] 收藏率
    [posts-reads_gain] 新增阅读
    [growth-post_count] 两端都有读数的旧文章数
    [growth-previous_reads] 旧文章期初累计阅读
    [growth-current_reads] 旧文章期末累计阅读
    [growth-reads_gain] 旧文章新增阅读
    [growth-reads_growth_pct] 旧文章累计阅读的增幅
    [growth-new_post_count] 新文章数
    [growth-new_post_reads] 新文章阅读
    [unconfirmed-post_count] 只有导入数据的未确认文章数
    [unconfirmed-total_reads] 未确认文章的累计阅读（仅凭导入）
    [unconfirmed-total_favorites] 未确认文章的累计收藏（仅凭导入）
    [unconfirmed-total_likes] 未确认文章的累计点赞（仅凭导入）
    [unconfirmed-total_comments] 未确认文章的累计评论（仅凭导入）
    [unconfirmed-total_shares] 未确认文章的累计转发（仅凭导入）
    [unconfirmed-favorite_rate_pct] 未确认文章的收藏率（仅凭导入）
    [unconfirmed-reads] 未确认文章的新增阅读（仅凭导入）
    [unconfirmed-previous_reads] 未确认文章的上期新增阅读（仅凭导入）
    [unconfirmed-reads_change_pct] 未确认文章的新增阅读环比（仅凭导入）
    [publishing-submitted] 提交的文章数
    [publishing-verified] 提交后已确认的文章数
    [publishing-pending] 提交后待确认的文章数
    [publishing-failed] 提交后未通过的文章数
    [publishing-lost] 提交后已消失的文章数
    [publishing-unknown] 提交后无法判断的文章数
    [publishing-cancelled] 提交后已取消监测的文章数
    [publishing-median_minutes_to_visible] 从发布到可见的用时中位数
    [period-reads] 新增阅读
    [period-previous_reads] 上期新增阅读
    [period-reads_change_pct] 新增阅读环比
    [period-imported_reads] 新增阅读中来自导入的部分
    [account_wide-reads] 后台日报的全账号阅读
    [account_wide-previous_reads] 后台日报的上期全账号阅读
    [account_wide-reads_change_pct] 后台日报的全账号阅读环比
    [articles-reads] 新增阅读
    [articles-unconfirmed_reads] 未确认版本的新增阅读（仅凭导入）
    [copies-reads] 新增阅读
    [copies-unconfirmed_reads] 未经确认的新增阅读（仅凭导入）
    [agents-claimed] 声称发布的文章数
    [agents-verified] 声称发布且已确认的文章数
    [agents-failed] 声称发布但未通过的文章数
    [agents-false_success_pct] 虚报率
    [agents-median_minutes_to_visible] 从发布到可见的用时中位数
    [agents-missed_reports] 漏报次数
   *[other] { $key }
}

## Inputs

kpi-no-count = { $value } 不是有效的计数。请填写非负整数；如果没有确认，请填 null
kpi-unknown-reading = 没有这个字段。可用的字段有 { $fields }
kpi-empty = 这一项是空的，请填写
kpi-post-twice = 文章“{ $id }”出现了两次，请只保留一条
kpi-name-twice = “{ $name }”出现了两次，请只保留一条
kpi-other-version = 这里只能计算第 { $expected } 版的输入，给出的却是第 { $given } 版。请改用第 { $expected } 版，或升级 pubverify
kpi-not-positive = 这个数必须大于 0
kpi-more-favorites = 文章“{ $id }”的收藏数多于阅读数，请检查两者是否填反了
kpi-benchmark-undated = 请写明统计时间，例如 2027-01-05
kpi-too-large = 这个数太大，JSON 无法精确保存。如果它是编号，请加上引号
kpi-json-or-markdown = --json 和 --format markdown 不能同时使用，请去掉一个
benchmark-not-finite = value 必须是普通的数字，例如 3.2
nightly-no-weekday = “{ $given }”不是星期几，请写成 "sunday" 或 "周日" 这样的形式

## Snapshots

verify-source = 快照的 source 是 { $source }，而不是 "{ $expected }"。请用 `pubverify kpi` 生成快照
verify-no-inputs = 快照里没有 `inputs`。请用 `pubverify kpi` 生成快照
verify-bad-inputs = inputs.{ $error }
verify-differs = { $path } 写的是 { $stated }，按输入重新计算应为 { $right }
verify-missing = 缺少 { $path }，按输入重新计算应为 { $right }
verify-added = { $path } 无法由输入算出。快照里不能添加任何内容
window-backwards = { $from } 至 { $to } 的起止颠倒了，或者还没有到来。结束日期不能早于开始日期，也不能晚于今天（{ $today }）
window-out-of-range = { $day } 超出了日历的范围，请换一个日期
snapshot-needs-zone = 快照不能依赖本机的时区。请在配置文件开头写上 timezone = "Asia/Shanghai"，或你所在的时区
snapshot-not-issued = 这个数据库没有生成过该哈希值的快照。请先用 `pubverify kpi snapshot` 生成
snapshot-not-own = 账号 { $account } 不归 { $agent } 负责

## Imports

coverage-total = 累计值
coverage-day = 仅 { $date } 当天
coverage-period = 仅 { $from } 至 { $to }
coverage-first-days = 仅发布后 { $days } 天
import-described = { $date } 导入自“{ $source }”（{ $coverage }）：{ $counts }
import-same-title = 监测 { $first } 和监测 { $second } 的标题相同，无法区分。请加一列链接
import-other-account = 这篇文章（监测 { $task }）属于账号 { $account }，请导入到那个账号
import-unknown-link = 账号 { $account } 没有在监测“{ $post }”。加上 --add 可以自动添加
import-unknown-title = 账号 { $account } 没有在监测“{ $post }”。请先添加这篇文章，或在表里加一列链接
import-summary = 已导入 { $imported } 条数据；{ $unchanged } 条此前已导入，{ $unplaced } 条未能导入；新增 { $added } 项监测。
import-same-counts = 如果这是新导出的文件，只是数字没有变化，请用 --collected-at 注明导出时间。

## The nightly chain

nightly-job = 复盘 { $account }（{ $from } 至 { $to }）
nightly-stopped = 账号 { $account } 的每晚复盘中止了：{ $error }
nightly-report-stopped = { $day } 的报告未能生成：{ $error }
nightly-unverified = 快照没有通过校验：{ $failure }
nightly-no-agent = 没有智能体负责这个账号。请在它的 [[account]] 中填写 `agent`
