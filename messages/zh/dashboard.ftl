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
page-filter = 筛选
page-none = 暂无内容。
page-posts = 文章
page-what-copies-are = 标题相同的文章视为同一篇在各平台的副本。
page-articles = 多平台对比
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
page-no-account = 尚未配置账号。请在配置文件里添加 [[account]]。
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
page-how-to-sign-in = 请在服务器上运行服务启动时显示的那条命令，它会给出登录链接：
page-gain-in-the-window = 期间净增
page-gain-a-day = 日均增长
page-needed-a-day = 每日所需
page-total-reads = 总阅读
page-favourite-rate = 收藏率（%）
page-forged-form = 这个表单不是从本面板提交的，请刷新页面后重试
page-broken-form = 表单没有完整送达（{ $cause }），请重新提交
page-not-found = 没有这个页面
page-nothing-to-add = 请粘贴链接，或选择一个表格
page-one-title-many-links = 有多个链接，却只填了一个标题。请把标题留空，或改用带标题列的表格
page-added = 已开始监测 { $count } 篇文章。
page-second-look = 以下内容请再核对一下：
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
page-reads-earned = 新增阅读
page-what-was-typed = 你填写的内容
