## A task's reason before a look, and its history

tasks-pending = 已开始监测，还没有确认读者能看到
tasks-pending-again = { $why }，需要重新确认
tasks-history-added = 加入监测
tasks-history-reopened = 取消后重新加入监测
tasks-history-title = 更新了要核对的标题
tasks-history-text = 更新了要核对的正文
tasks-history-link = 链接改为 { $url }
tasks-history-skip = 此后检查时跳过：{ $listings }
tasks-history-browser = 此后检查时可以使用浏览器
tasks-history-labels = 标签改为 { $labels }
tasks-history-account = 归入账号 { $account }
tasks-history-handed-in = { $agent } 上报了这篇文章
tasks-history-job = 计入工单 { $job }
tasks-history-published-at = 发布时间改为 { $time }
tasks-history-watch-until = 监测期限改为 { $time }
tasks-history-cancelled = 已取消，不再监测
tasks-history-rebuilt = 记录曾经损坏，已根据还能读出的部分重建
tasks-history-merged = 监测 { $absorbed } 是同一篇文章，已合并到这里
tasks-merge-refused = 这个链接指向的文章已有监测，且不允许合并，本条监测已取消。原因：{ $reason }

## Events

tasks-accepted = 已加入监测，还没有确认读者能看到
tasks-accepted-again = 这篇文章已在监测中，当前状态：{ $status }
tasks-accepted-many = 已加入 { $count } 篇文章，其中 { $pending } 篇待确认
tasks-cancelled-event = 已取消，不再监测

## Refusals

tasks-refused-not-own = { $url } 已由别人加入监测，如需修改请联系负责人
tasks-refused-guest = { $url } 的监测属于某个智能体，访客不能修改。请用 `pubverify mcp --as 智能体名称` 启动
tasks-refused-guest-job = 访客不能把文章计入工单。请用 `pubverify mcp --as 智能体名称` 启动
tasks-refused-overrule = 只有负责人可以取消 { $url } 的监测或跳过其中的条件
tasks-refused-rebuild = { $url } 的监测记录已损坏，只有负责人可以重建
tasks-refused-reopen = { $url } 的监测已被取消，只有负责人可以恢复
tasks-refused-move = { $url } 属于账号 { $account }，只有负责人可以把它改到别的账号
tasks-refused-shorten = 只有负责人可以缩短 { $url } 的监测期限，请去掉 watch_for
tasks-refused-postpone = { $url } 的发布时间已过，只有负责人可以把它推后，请去掉 published_at
tasks-refused-backdate = 这样修改 { $url } 的发布时间会影响今天以前的数据，只有负责人可以修改，请去掉 published_at
tasks-refused-schedule = { $url } 的发布时间比加入监测晚了 { $limit }以上，只有负责人可以这样安排，请检查 published_at
tasks-not-own = 这条监测不归 { $agent } 负责，如需查看请联系总监
tasks-not-own-account = 账号 { $account } 不归 { $agent } 负责
tasks-private-address = { $link } 是内网或本机地址，智能体不能访问。如确有需要，负责人可以设置 allow_private_addresses = true

## Errors

tasks-not-found = 找不到监测 { $reference }。可用 `pubverify list` 查看已有的监测，或用 `pubverify add 链接` 新建
tasks-no-reference = 请提供监测的 `id` 或文章的 `url`
tasks-not-a-status = “{ $typed }”不是有效的状态，可选 pending、verified、failed、unknown、lost、cancelled
tasks-which-account = 这篇文章可能属于 { $first }，也可能属于 { $second }，请指定账号
tasks-cancel-what = 请指定要取消的监测，或给出筛选条件，例如 --label 客户=甲
tasks-busy = 另一个进程正在检查监测 { $id }，请过一分钟再试
tasks-no-evidence = 监测 { $id } 没有保存的响应：最近 { $kept_for }（keep_evidence）内，没有哪次检查改变过它的状态

## Damaged records and renamed accounts

tasks-damaged-task = 监测 { $id } 的记录已损坏，已暂时搁置，这篇文章目前不会被检查。带上标题重新添加这篇文章即可重建；不再需要的话，请运行 `pubverify cancel { $id }`
tasks-damaged-post = { $damage }（文章：{ $post }）
tasks-damaged-record = { $table ->
    [jobs] 工单 { $id } 的记录
    [reviews] 复盘 { $id } 的记录
    [tokens] 令牌 { $id } 的记录
   *[other] 数据表 { $table } 中编号为 { $id } 的记录
}已损坏，现已跳过，其余不受影响。如需找回，请从备份中恢复
tasks-damaged-more = 另有 { $count } 条记录损坏，请用备份恢复数据库
tasks-former-account = 配置中已没有账号 { $account }，但它名下还有 { $posts } 篇文章。这些文章仍会每天检查，只是不计入报告。如果账号改了名，请运行 `pubverify rename-account { $word } 新名称`，或把名称改回去；如果账号已停用，请运行 `pubverify cancel --account { $word }`
tasks-rename-still-configured = 配置中仍有账号 { $old }，请先在配置里改名
tasks-rename-unknown = 账号 { $old } 名下没有任何记录。可用 `pubverify doctor` 查看哪些名称对不上
tasks-renamed = 已把 { $old } 的 { $count } 条监测和全部数据转到 { $new } 名下。

## Adding

tasks-link-warning = 注意：{ $warning }（{ $url }）
tasks-unknown-account = 提示：配置中没有名为 { $account } 的 [[account]]，它的文章只会监测一段时间
tasks-serves-another-job = 注意：监测 { $id } 已计入另一个工单，不能再计入这个工单
tasks-no-runner = 注意：最近没有调度进程在运行，文章不会被检查。请启动 `pubverify run`，或把 `pubverify run --once` 加入定时任务
tasks-watching = 正在监测 { $count } 篇文章，其中 { $pending } 篇待确认。

## Showing

tasks-id = 监测 { $id }
tasks-account = 账号 { $account }
tasks-next-look = 下次检查：{ $time }
tasks-waiting = 监测 { $id }：{ $reason }。下次检查：{ $time }
tasks-history = 历史（保留了 { $looks } 次检查，监测至 { $until }）
tasks-notifications = 通知
tasks-step-published = 发布
tasks-step-readable = 首次可见
tasks-step-listed = { $listing ->
    [profile] 出现在主页
   *[search] 可以搜到
}
tasks-step-confirmed = 最近一次确认
tasks-step-after-publication = 发布后 { $span }
tasks-step-by = { $reason }（操作人：{ $actor ->
    [owner] 负责人
    [guest] 访客
   *[other] { $actor }
}）
tasks-step-days = 累计 { $days } 天确认可见

## Lists

tasks-column-id = 编号
tasks-column-status = 状态
tasks-column-state = 页面情况
tasks-column-platform = 平台
tasks-column-published = 发布时间
tasks-column-post = 文章
tasks-none-yet = 还没有监测任何文章。添加一篇：pubverify add 链接
tasks-none-match = 没有符合条件的监测。
tasks-empty-list = 暂无记录。
tasks-left-out = 注意：{ $damage }
tasks-cancelled = 已取消 { $count } 条监测。
tasks-exported = 已把 { $count } 条监测写入 { $path }。
