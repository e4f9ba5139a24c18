## How an article stands

article-standing = { $name ->
    [verified] 已确认可见
    [owner_listed] 看不到，后台显示已发布
    [unseen] 看不到，无法确认
    [draft] 还是草稿
    [failed] 发布失败
    [lost] 已消失
    [another_author] 是别人的文章
    [expected] 还没提交
    [missing] 缺这一篇
   *[pending] 等待确认
}
article-tally = 《{ $title }》{ $verified }/{ $copies } 已确认可见
article-another-author = 这是其他作者（{ $author }）的文章，不计入账号
article-other-tries = 另有 { $count } 次发布记录

## What a publisher hands in

handed-failed = 发布工具报告发布失败；请重新发布
handed-failed-saying = 发布工具报告发布失败（{ $cause }）；请重新发布
handed-draft = 发布工具只存了草稿，还没有公开链接
handed-no-link = 发布工具的返回结果里没有文章链接
handed-not-one = 返回结果里有 { $count } 篇文章；请只给一篇的链接
handed-needs-title = { $lack }。要在没有链接时监测，请给出文章标题
handed-left-out = 注意：未加入监测：{ $fault }
handed-warning-draft = 注意：{ $account } 提交的只是草稿，草稿不算发布
handed-warning-no-link = 注意：{ $account } 没有提交公开链接，将按标题监测
handed-warning-no-list = 注意：{ $account } 没有可读取的文章列表，添加或导入链接之前看不到这篇文章
handed-draft-pending = 提交的只是草稿；等待确认，尚未确认可见
handed-draft-not-listed = 提交的只是草稿，账号的文章列表里还没有这个标题
handed-draft-never-published = 还是草稿：已读取账号的文章列表，没有这个标题的文章。请发布它
handed-draft-unseen = 提交的只是草稿，也没有列表能显示它已发布。请发布后添加链接
handed-unseen = 看不到：没有提交链接，账号也没有可读取的文章列表
article-namesake-listed = 列表里有同名文章，但那可能是更早的一篇；请添加这一篇的链接
add-minutes-or-months = `{ $typed }` 可能是分钟，也可能是月；请写 { $count }min 或 { $days }d
add-spared-labels = 保留已更正的标签
tasks-history-renewed = 监测结束后重新添加
tasks-ended = 监测已结束
tasks-ended-last-seen = 监测已结束；最后一次看到在线是 { $day }
tasks-ended-never-seen = 监测已结束，从未看到它在线
handed-broken-reply = 发布工具的返回结果不是完整的 JSON（{ $cause }）；请给出完整内容，或只给文章链接
