correct-page = 修改标签、链接或所属文章
correct-back = 返回这篇文章
correct-wrong-link = 链接填错了？
correct-right-link = 正确的链接
correct-link-means = 正确的链接会沿用这里的标题、标签和约定，原链接停止监测。
correct-replace-link = 更换链接
correct-same-link = 这个链接指向的还是同一篇，请粘贴正确的链接
correct-wrong-article = 归错了文章？
correct-copy-of = 它属于
correct-own-article = 单独的一篇
correct-no-such-article = 没有编号为 { $id } 的文章，请从列表里选择
correct-drop-picture = 删除这张图片
correct-withdraw = 撤回
correct-history-reworded = 修改了负责人的备注或图片
correct-history-withdrawn = 撤回了“已处理”
correct-history-moved = 已归入另一篇文章
correct-after-adding = 添加后 { $span }
correct-added-on = 添加于
bulk-change = 批量修改
bulk-how = 在下面的列表里勾选文章，或选择全部。
bulk-all = 找到的全部 { $count } 篇
bulk-tick = 选择这篇
bulk-remove-labels = 要删除的标签名，每行一个
bulk-relabel = 修改标签
bulk-none-ticked = 还没有勾选文章。请在下面勾选，或选择全部
bulk-changed = 已修改 { $count } 篇
page-watch-field = 监测情况
page-watch-state = { $name ->
    [current] 监测中
    [held] 暂缓判断
   *[ended] 监测已结束
}
page-today = 今天的文章
page-nothing-today = 今天还没有发文。{ $has_earlier ->
    [true] 最近的一篇：
   *[false] { "" }
}
page-step-zone = 选择语言和时区
page-step-account = 还没有账号。粘贴主页或订阅源即可添加
page-job-not-accepted = { $agent } 还没有接手
page-job-not-finished = { $agent } 还没有完成
page-job-lacks-posts = { $platforms }还没有确认上线的文章
page-cancel-job = 取消这个工单
