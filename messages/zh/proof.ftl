proof-unknown-form = 证明只能是网页或工作簿，文件名请以 .html 或 .xlsx 结尾
proof-of-nothing = 没有符合条件的监测，无法生成证明。请放宽筛选条件
proof-no-such-label = 这些文章都没有名为“{ $name }”的标签。请只写标签名，例如 客户
proof-too-large = 图片合计超过了 { $most } MiB。请按客户或按月分别生成证明

proof-title = 发布在线证明
proof-method = 由 pubverify 于 { $time }（{ $zone }）生成，依据是它以未登录读者身份所做的历次检查。未检查的日子不代表文章不在线。
proof-summary = 共 { $total } 篇，最近一次检查时 { $up } 篇在线
proof-recovered = 其中 { $count } 篇曾有几天下线或不符合约定
proof-long-unsure = 其中 { $count } 篇至少有 { $days } 天无法判断
proof-stopped-count = { $count } 篇已停止监测，按停止时的状态统计
proof-when-stopped = { $time } 停止监测时的状态
proof-stopped = 停止监测时间
proof-checksum = 图片校验值（SHA-256）
proof-show-whole = 展开整张图片
proof-so-many = { $standing } { $count } 篇
proof-unconfirmed = 最近一次未能确认
proof-title-not-seen = { $title }（未在页面上看到此标题）
proof-owner-s-word = 负责人说明，未经 pubverify 核实（{ $time }）：{ $note }
proof-dealt-with = 已处理

proof-day = { $name ->
    [up] 在线
    [partly] 部分时间在线
    [down] 下线
    [broken] 不符合约定
    [waiting] 待确认
    [unsure] 无法判断
   *[unseen] 未检查
}
proof-days = { $kind } { $count } 天
proof-days-column = { $kind }天数

proof-post = 标题
proof-link = 链接
proof-site = 网站
proof-status = 状态
proof-reason = 原因
proof-first-verified = 首次确认
proof-last-confirmed = 最近确认在线
proof-counts = 页面数据
proof-imported = 负责人提供的数据
proof-terms = 约定
proof-terms-found = 最近一次核对结果
proof-owner = 负责人说明
proof-date = 日期
proof-seen = 当天情况
proof-time = 时间
proof-occasion = 说明
proof-tab-summary = 概要
proof-tab-placements = 文章
proof-tab-days = 每日记录
proof-tab-pictures = 图片
proof-watch-ended = 监测已结束，{ $time } 最后一次确认在线
