## A line of a chat

chat-about = { $subject }｜{ $news }
chat-likewise = 同上
chat-and-others = ……另有 { $count } 条
chat-label = { $name }：{ $value }
chat-answer-at = 去处理 { $url }
chat-more-at = 详情 { $url }
chat-job-started = { $agent } 已开始“{ $name }”（工单 { $id }）
chat-routine-job = { $work ->
    [review] 每晚的复盘
   *[approved] 复盘后批准的工作
}：{ $news }
chat-reviews-undecided = 有复盘等了一天还没人审批
chat-copy-missing = 没有发出：没人提交链接，也没有找到这篇文章
chat-slept = 有 { $span }没有监测（{ $from } 至 { $to }），现已恢复

## An article's verdict

chat-article = { $title }：{ $standing }
chat-job-ended = 工单已结束，仍是 { $standing }
chat-live = { $live }/{ $all } 已上线
chat-and = { $before }，{ $next }
chat-sites = { $sites }{ $seen ->
    [live] 已上线
    [readable] 可以阅读（搜索或主页查不了）
    [unseen] 查不了
    [owner_listed] 查不了（后台有这篇）
    [in_review] 审核中
    [not_visible] 还看不到
    [not_listed] 尚未收录
    [draft] 只是草稿
    [failed] 未通过
    [lost] 已消失
    [another_author] 是别人的文章
    [missing] 未提交
   *[pending] 待确认
}

## The reviews in the evening's message

chat-review = 复盘（{ $about }）：{ $text }
chat-accounts = { $count } 个账号
chat-last-days = 近 { $days } 天
chat-of-account = · { $account }：{ $text }
chat-decision = 建议“{ $request }”，{ $status ->
    [approved] { $by } 已批准
    [rejected] { $by } 已驳回
    [escalated] 等你决定
   *[pending] 等 { $by } 审批
}
chat-no-review-yet = 还没有交复盘：{ $agents }

## The owner's answers on a post's page

chat-i-deleted-it = 是我删的
chat-deleted-by-owner = 负责人自己删除了这篇文章
chat-right-title = 《{ $title }》就是正确的标题
chat-seen = 知道了

## The configuration

chat-bad-quiet-hours = `quiet_hours` 要写成两个不同的时刻，如 "23:00-08:00"
chat-bad-public-url = `public_url` 要写成面板的地址，如 "https://pv.example.com"，不带路径、参数和密码
