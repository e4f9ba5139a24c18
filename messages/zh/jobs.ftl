## What the owner is told

job-named = “{ $name }”（工单 { $id }，{ $agent }）
job-handed-over = 工单已交给 { $agent }
job-failed = 工单失败：{ $reason }
job-overdue = 工单已逾期：{ $cause }
job-not-finished = 智能体还没有完成
job-started-untold = 工单已经开始，但智能体没有向你汇报
job-finished-untold = 智能体称工单已完成，但没有向你汇报，也没有留下说明。完成情况未经核实
job-finished-untold-with = 智能体称工单已完成，但没有向你汇报。它的原话（未经核实）：“{ $receipt }”
job-verified = 工单已完成，所有文章均已确认可见：{ $links }
job-unconfirmed = 工单已结束，有文章无法确认：{ $cause }
job-openclaw-ended = { $how ->
    [blocked] OpenClaw 中的这次运行受阻
    [timed_out] OpenClaw 中的这次运行已超时
    [cancelled] OpenClaw 中的这次运行已被取消
    [lost] OpenClaw 中的这次运行已失去联系
   *[failed] OpenClaw 中的这次运行失败
}

## What an expected platform still lacks

job-no-link = 还没有为这个工单提交文章链接
job-post-not-yet = 监测 { $id } 的文章还在等待确认
job-post-unseen = 监测 { $id } 的文章看不到，无法判断是否已发布
job-post-draft = 监测 { $id } 的文章还只是草稿
job-post-is = 监测 { $id } 的结果是“{ $status }”
job-post-too-old = 监测 { $id } 的文章在工单开始前就已发布，不能算数
job-post-by-another = 监测 { $id } 是其他作者（{ $author }）的文章，不能算数

## Refusals and errors

job-not-found = 没有编号为 { $id } 的工单，可以用 pubverify job list 查看全部工单
job-is-not-yours = 这是 { $agent } 的工单，{ $name } 无权处理
job-of-another = 工单 { $id } 由 { $agent } 承办，{ $name } 无权处理
job-is-over = 工单 { $id } 的状态已是“{ $status }”，不能再这样更改。请另建一个工单
job-needs-name-and-agent = 请同时填写工单的名称和承办的智能体
job-needs-taker = 请填写由哪个智能体接手
job-needs-reason = 请填写失败的原因
job-needs-message-id = 请填写消息服务返回的消息编号

## The command line

job-status = { $name ->
    [accepted] 进行中
    [verifying] 等待文章确认
    [done] 已完成
    [unconfirmed] 无法全部确认
    [failed] 已失败
    [cancelled] 已取消
   *[open] 待接单
}
job-headline = 工单 { $id }  { $status }  { $agent }  { $name }
job-awaits-posts = 文章在以下平台确认可见后才算完成：{ $platforms }
job-due-at = 截止时间：{ $time }
job-receipt = 智能体的说明（未经核实）：{ $receipt }
job-notice = { $time }  智能体发出的{ $kind ->
        [ack] 接单消息
        [delegate] 转交消息
        [done] 完成消息
       *[error] 异常消息
    }已送达：{ $id }
job-runs-imported = 读到 { $runs } 条子智能体的运行记录，其中 { $changed } 条是新增或有变化的。
job-column = { $name ->
    [id] 编号
    [status] 状态
    [agent] 智能体
    [due] 截止时间
   *[name] 名称
}
job-title = 文章：《{ $title }》
job-parent = 上级工单：{ $id }
job-children = 子工单：{ $ids }
job-of-review = 来自已批准的复盘 { $id }
job-snapshot = 快照：{ $sha256 }

## Hand-overs, parts and briefs

job-unaccepted = 工单转交已过 { $span }，还没有人接单
job-incomplete = 智能体称已完成，但还缺文章。{ $cause }
job-cancelled = 工单已取消
job-children-ended = 子工单都已结束（{ $children }），等承办的智能体验收后完成这张工单
job-finished-untold-with-figures = 智能体称工单已完成，但没有向你汇报。它的说明里有未经核对的数字，这里不转述
job-with-status = 工单 { $id } { $status }
job-replaced = 与工单 { $id } 是同一件事
job-list-unread = 没有提交文章链接，账号的作品列表也读不到
job-history-searching = 为工单 { $job } 按标题查找
job-search-ended = 工单已结束，不再查找
job-no-such-agent = 没有名为 { $name } 的智能体，现有的是：{ $known }
job-not-yours-to-cancel = 只有总监、负责人或上级工单的承办人可以取消工单 { $id }。做不下去的话，请报告失败并说明原因
job-not-own-platform = { $name } 只能向工单 { $id } 提交自己负责的平台上的文章
job-needs-review = 工单 { $id } 的复盘还没有提交，不能完成。请先提交复盘，或报告失败并说明原因
job-children-not-done = 工单 { $id } 还有子工单没完成（{ $children }），请等它们完成，或先取消它们
job-too-many-children = 一张工单最多有 { $most } 张子工单，请另建一张
job-too-deep = 工单最多嵌套 { $most } 层，请选更上层的工单作为上级
job-brief-is-fixed = 这张工单已有说明，转交时不能替换。需要补充的话，请加一项数据
job-brief-too-large = 说明和数据合计超过了 { $kibibytes } KiB，请把其余内容写进文件，并注明文件位置
job-field-is-blank = 数据项 { $name } 是空的。请填写数值，不知道就写 unknown
job-lacks-fields = 工单缺少必需的数据项：{ $names }。请逐项填写，不知道就写 unknown
