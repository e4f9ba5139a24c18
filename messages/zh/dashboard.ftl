page-next-look = 下次检查
page-look-now = 立即检查
page-stop-watching = 停止监测
page-evidence = 最近一次检查的证据
page-download-har = 下载各次状态变化所依据的响应（HAR）
page-counts = 数据
page-notification = 通知
page-timeline = 时间线
page-every-look = 保留的全部检查记录
page-copies = 这篇文章在各平台的情况
page-all = 全部
page-status = 状态
page-platform = 平台
page-account = 账号
page-label = 标签
page-label-example = 客户=甲
page-filter = 查找
page-none = 暂无内容。
page-posts = 文章
page-what-copies-are = 同一张工单的文章，或 18 小时内标题相同的文章，视为同一篇在各平台的副本。
page-articles = 对比
page-skip = 跳到正文
page-back = 返回概览
page-problem = 操作没有成功
page-overview = 概览
page-accounts = 账号
page-reviews = 复盘
page-sign-out = 退出
page-newest = 最新
page-older = 更早
page-followers = 粉丝
page-goal = 目标
page-followers-unknown = 粉丝数未知：请给账号设置 profile，或导入数据。
page-paste-links = 粘贴链接，每行一个
page-title-field = 标题（只有一个链接时可填）
page-sheet-field = 或把表格拖到这里（Excel 或 CSV）
page-watch = 开始监测
page-no-channel = 尚未配置通知渠道，文章出问题时不会通知任何人。
page-needs-attention = 需要处理
page-all-well = 没有需要处理的事项。
page-add-posts = 添加文章
page-newest-posts = 最新文章
page-all-posts = 全部文章
page-pasted-links = 粘贴的链接
page-unknown = 未知
page-blocker = 障碍
page-note-field = 备注（可选）
page-approve = 批准
page-reject = 驳回
page-escalate = 上报
page-no-review = 没有等待处理的复盘。
page-decided = 已处理
page-wrong-token = 令牌不正确或已撤销。
page-token = 令牌，或带令牌的登录链接
page-sign-in = 登录
page-how-to-sign-in = 在运行 pubverify 的电脑上执行这条命令，即可得到登录链接：
page-gain-in-the-window = 期间净增
page-gain-a-day = 日均增长
page-needed-a-day = 每日所需
page-total-reads = 累计阅读
page-favourite-rate = 收藏率（%）
page-forged-form = 这个表单不是从本面板提交的，请刷新页面后重试
page-broken-form = 表单没有完整送达（{ $cause }），请重新提交
page-not-found = 没有这个页面
page-nothing-to-add = 请粘贴链接，或选择一个表格
page-one-title-many-links = 有多个链接，却只填了一个标题。请把标题留空，或改用带标题列的表格
page-added = 已开始监测 { $count } 篇文章。
page-choose-decision = 请选择批准、驳回或上报
page-job = 工单 { $id }
page-overdue = 已逾期
page-undelivered = 未送达
page-last-read = 最近一次读取是在 { $day }。折线断开处表示当天的数据未知。
page-reads = 阅读
page-likes = 点赞
page-favorites = 收藏
page-comments = 评论
page-shares = 转发
page-outcome = { $name ->
    [pass] 满足
    [fail] 不满足
   *[unknown] 无法判断
}
page-source = { $name ->
    [browser] 浏览器
    [har] 负责人提供的 HAR
   *[http] 普通请求
}
page-state = { $name ->
   *[other] { $known }
}

## Posts

page-search = 标题、链接或标签里的词
page-unconfirmed = 存疑
page-since = 始于
page-dismissed = 已处理
page-concern = { $name ->
    [trouble] 有问题
   *[doubt] 存疑
}
page-all-of = 查看全部 { $count } 篇{ $name ->
    [trouble] 有问题
   *[doubt] 存疑
}的文章
page-retry = 重新发送
page-download = 下载这些文章的记录
page-proof-is = 给客户的证明包含每天的情况和截图，只显示你勾选的标签。
page-proof-page = 证明（网页）
page-proof-workbook = 证明（Excel）
page-sheet-is = 自用的表格包含全部标签。
page-resume = 恢复监测
page-correct-title = 更正标题
page-new-title-field = 页面上应当显示的标题
page-save-title = 保存并重新确认
page-dealt-with = 已经处理，或亲眼看到了文章？
page-dismiss-note-field = 备注，会作为你的说明写进证明（可选）
page-picture-field = 你自己的截图（可选）
page-dismiss = 标为已处理

## Adding

page-add = 添加
page-add-options = 标签、约定和截图
page-labels-field = 标签，每行一个，如 客户=甲
page-mention-field = 必含词，每行一个
page-link-field = 必含链接或域名，每行一个
page-watch-for-field = 监测多久，如 90d（默认 30d）
page-dofollow-field = 这些链接须为 dofollow
page-indexable-field = 页面须允许搜索引擎收录
page-any-title-field = 允许改标题
page-screenshots-field = 保留截图
page-overrule-field = 同时恢复已取消的监测，并覆盖更正过的标题和标签
page-replace-terms-field = 同时取消这里没有给出的原有约定
page-file-kept = 已保留 { $name }，不必重新选择。
page-file-too-large = 文件超过了 { $most } MiB，请换一个小一些的
page-preview = 尚未添加，以下是预览。
page-preview-again = 重新预览
page-rows-left-out = 没有采用的行
page-changes = 已在监测的文章
page-how-it-was-read = 读取说明
page-sample = 前几篇文章
page-as-read = 自动识别
page-no-column = 不使用
page-column-of = { $field ->
    [url] 链接所在列
    [title] 标题所在列
    [published_at] 发布时间所在列
    [account] 账号所在列
    [mention] 必含词所在列
   *[link_to] 必含链接所在列
}

## Reports, jobs and imports

page-report = 报告
page-from = 开始日期
page-to = 结束日期
page-show = 查看
page-jobs = 工单
page-due = 期限
page-import = 导入数据
page-export-field = 平台导出的表格（Excel 或 CSV）
page-source-field = 数据来源，如 创作中心
page-collected-field = 导出时间（默认是现在）
page-add-unknown-field = 同时监测还没有添加的链接
page-import-incomplete = 请选择文件和账号，并填写数据来源
page-last-week = 上周
page-last-days = 最近 { $days } 天
page-download-report = { $name ->
    [report-xlsx] Excel
    [report-md] Markdown
   *[report-html] 下载网页
}
page-decision-saved = 已记下你的决定：{ $status }。
page-role-has-none = 这个令牌是给程序用的，它的角色没有可看的页面。
page-screenshots-failing = 最近一次截图没有成功，下次检查时会再试：{ $cause }
page-more-filters = 筛选
page-more-figures = 更多数据和说明
page-owner-listed = 后台最近一次列出它是在
