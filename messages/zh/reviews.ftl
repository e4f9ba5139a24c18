## The team

team-hook-is-no-agent = hook 角色只能用于令牌，智能体的角色请选 platform、director、owner、analyst 或 collector
team-unknown-agent = 配置中没有名为 { $name } 的智能体，请先添加对应的 [[agent]]
team-agent-cannot-answer = 智能体 { $name } 的角色是 { $role }，不能负责账号，请改为 platform 角色的智能体
team-not-its-account = 账号 { $account } 不归 { $name } 负责
team-role-forbids = { $name } 的角色是{ $role }，无权{ $action }。如有需要，请联系负责人
team-role = { $name ->
    [director] 总监
    [owner] 负责人
    [analyst] 分析员
    [collector] 采集员
    [hook] 消息钩子
   *[platform] 平台智能体
}
team-guest = 访客

## Envelopes

envelope-version = schema_version 必须是 { $version }
envelope-no-snapshot = 交接单里没有快照。请把 pubverify kpi 生成的完整快照放进 snapshot 字段
envelope-no-text = { $path } 缺失或为空，请填写一段文字
envelope-stray-field = 交接单没有 { $path } 这个字段，请删除
envelope-text-is-no-text = agent_interpretation.text 必须是一段文字
envelope-blockers-are-no-texts = blockers 必须是由文字组成的列表
envelope-no-hash = 缺少 snapshot_sha256，这份快照的哈希值是 { $hash }
envelope-wrong-hash = 快照被改动过：snapshot_sha256 写的是 { $stated }，实际的哈希值却是 { $hash }
envelope-same-agent = from_agent 和 to_agent 相同，自己的数据不能由自己审批
envelope-no-actions = 缺少 executed_actions，请写成空列表
envelope-has-acted = 获得批准前不能执行任何操作，所以 executed_actions 必须是空列表，现在却是 { $actions }
envelope-no-evidence = agent_interpretation.evidence_paths 缺失或为空，请至少列出一项指标，例如 followers.pace_ratio
envelope-unconfirmed-evidence = { $path } 尚未确认，不能作为依据
envelope-unknown-evidence = 快照里没有 { $path } 这项指标
envelope-pace-by-name = 结论 { $status } 涉及涨粉进度。进度只能写成 { $ahead } 或 { $behind }
envelope-wrong-direction = 结论 { $status } 说的是阅读的涨跌，但快照的 period 不支持这个说法。请改用 steady 这样不表涨跌的词
envelope-wrong-pace = 结论 { $status } 与数据不符：followers.pace_ratio 是 { $ratio }。不低于 1 才算领先，为 null 时无法下结论

## What the owner is told of reviews

review-submitted = 复盘 { $id }：{ $from } 请 { $to } 审批“{ $request }”
review-blocked = { $from } 在账号 { $account } 上遇到阻碍，它的原话：{ $blockers }
review-undecided = 复盘 { $id } 已等了一天还没人审批：{ $from } 申请“{ $request }”
review-escalated = 复盘 { $id } 需要你来决定：“{ $request }”
review-rejected = 复盘 { $id } 的申请已被驳回：“{ $request }”

## Refusals and errors

review-not-found = 没有编号为 { $id } 的复盘，可以用 pubverify review list 查看全部复盘
review-not-issued = 这份快照不是本数据库生成的，请用 pubverify kpi snapshot 重新生成
review-in-another-name = { $name } 不能以 { $from } 的名义提交
review-wrong-receiver = { $to } 不是配置中的总监或负责人，不能审批
review-refused =
    复盘没有通过校验，未能提交：
    { $causes }
review-note-refused = 批注未通过校验，本次没有作出决定：{ $causes }
review-job-text-refused = { $field }：{ $cause }。工单里不写数据：数据请放进复盘，文章标题请加上《》
review-own-request = 复盘 { $id } 是你自己提交的，不能由你审批
review-is-decided = 复盘 { $id } { $status }，不能再次审批
review-is-the-owner-s = 复盘 { $id } 已上报，只能由负责人批准或驳回
review-sent-to-another = 复盘 { $id } 应由 { $to } 审批
review-no-decision = 请选择批准、驳回或上报

## Reviews on the command line

review-status = { $name ->
    [approved] 已批准
    [rejected] 已驳回
    [escalated] 已上报负责人
   *[pending] 待审批
}
review-headline = 复盘 { $id }  { $status }  { $request }
review-made-job = 已生成工单 { $job }，由 { $agent } 承办
review-figure-unknown = 未知
review-figure-marked = { $shown }*
review-caveat = {"*"} 复盘 { $id }，{ $caveat }
review-column = { $name ->
    [id] 编号
    [status] 状态
    [account] 账号
    [from] 开始日期
    [to] 结束日期
    [gain] 涨粉
    [pace] 速度比
    [earned] 新增阅读
    [change] 环比（%）
    [reads] 累计阅读
    [favorite-rate] 收藏率（%）
   *[request] 申请事项
}

## The audit log

audit-job-start = 由 { $agent } 承办：{ $name }
audit-review-submit = 请 { $to } 审批：{ $request }
audit-envelope-refused = { $from } 的交接单没有通过校验：{ $causes }
audit-refused = 已拒绝
audit-subject = { $kind ->
    [job] 工单
    [review] 复盘
    [task] 监测
    [token] 令牌
    [account] 账号
   *[other] { $kind }
} { $id }
audit-action = { $key ->
    [check] 检查文章
    [watch] 添加或修改监测
    [read_tasks] 查看监测
    [overrule_task] 干预监测
    [read_figures] 查看数据
    [import] 导入数据
    [propose] 提交复盘
    [read_reviews] 查看复盘
    [decide] 审批复盘
    [read_jobs] 查看工单
    [work] 处理工单
    [read_audit] 查看审计日志
    [record_delivery] 登记消息送达
    [administer] 管理系统
    [job-start] 创建工单
    [job-accept] 接单
    [job-delegate] 转交工单
    [job-finish] 报告完成
    [job-fail] 报告失败
    [job-cancel] 取消工单
    [job-notified] 登记消息送达
    [review-submit] 提交复盘
    [review-approve] 批准复盘
    [review-reject] 驳回复盘
    [review-escalate] 上报复盘
    [task-merge] 合并监测
    [token-create] 创建令牌
    [token-revoke] 吊销令牌
   *[other] { $name }
}
audit-column = { $name ->
    [when] 时间
    [who] 操作者
    [action] 操作
    [of] 对象
   *[detail] 详情
}

## How an account really stands, beside what its agent says

standing-reads = 阅读 { $reads }，{ $change }
standing-no-reads = 没有阅读数据
standing-change = 环比 { $change }%
standing-unclear = 看不出涨跌
standing-no-change = 暂无环比
standing-ahead = 涨粉领先，是所需速度的 { $ratio } 倍
standing-behind = 涨粉落后，是所需速度的 { $ratio } 倍
standing-goal-met = 粉丝目标已达成
