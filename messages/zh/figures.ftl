## Where counts come from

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

## Why a figure is null, and what qualifies it

figure-note = { $reason ->
    [ends_today] 今天还没过完
    [no_reads_shown] 页面上看不到阅读数，也没有导入过
    [not_read_within] 这几天的数据还没有读到或导入
    [no_start] 缺少期初的数据
    [total_fell] { $count ->
        [0] 累计数不升反降，有一次读数不对
       *[other] { $count } 篇的累计数不升反降，没有计入
    }
    [not_read_to_end] 数据还没更新到最后一天结束
    [posts_not_read_to_end] { $count } 篇的数据还没更新到最后一天结束
    [posts_left_out] { $count } 篇缺少数据，没有计入
    [accounts_left_out] 不含 { $count } 个数据不全的账号
    [interpolated] 期初或期末没有读数，按前后两次读数估算
    [rounded_counts] 平台只显示约数
    [sources_differ] 页面上的数字与后台相差一倍以上（可能是展现量），只用后台的
    [counts_readers] 后台统计的是阅读人数，不是次数
    [nothing_to_compare] 上期没有同口径的数据
    [unequal_spans] 两期中有一期的数据不全
    [no_previous_reads] 之前没有阅读
    [ranges_overlap] 差别在误差范围内
    [no_counts] 没有一篇文章有这项数据
    [no_followers] 没有读到过粉丝数，也没有导入过
    [old_reading] 是一天多以前的数
    [not_all_accounts] 有的账号缺少这项数据
    [no_goal] 没有设定目标
    [goal_undated] 目标没有设定日期
    [goal_passed] 目标日期已过
    [goal_met] 目标已经达成
    [goal_dates_differ] 各账号的目标日期不一致
    [none_timed] 没有一篇文章从发布起一直监测到可见
    [no_claim_settled] 它交来的文章都还没有结论
   *[other] { $reason }
}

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
    [period-reads_low] 新增阅读的下限
    [period-reads_high] 新增阅读的上限
    [period-compared_reads] 同口径的本期新增阅读
    [period-compared_previous_reads] 同口径的上期新增阅读
    [articles-first_48h_reads] 发布后 48 小时的阅读
    [articles-usual_48h_reads] 平时发布后 48 小时的阅读
    [articles-first_48h_ratio] 发布后 48 小时的阅读与平时之比
    [agents-lost] 发布后被下架的文章数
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
import-summary = 已导入 { $imported } 条数据；{ $unchanged } 条此前已导入，{ $unplaced } 条未能导入；新增 { $added } 项监测。
import-same-counts = 如果这是新导出的文件，只是数字没有变化，请用 --collected-at 注明导出时间。

## The nightly chain

nightly-job = 复盘 { $account }（{ $from } 至 { $to }）
nightly-stopped = 账号 { $account } 的每晚复盘中止了：{ $error }
nightly-report-stopped = { $day } 的报告未能生成：{ $error }
nightly-no-agent = 没有智能体负责这个账号。请在它的 [[account]] 中填写 `agent`
