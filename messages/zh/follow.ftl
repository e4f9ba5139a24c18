follow-cannot = 不能自动关注：{ $why }，而 pubverify 不会伪造签名。请用文章链接逐篇添加
follow-file-list-needs-links = [probe.list.{ $name }] 需要 `url`、`link` 或 `feed = true`
follow-not-a-profile = 这不是作者主页，也不是订阅源。请提供这样的链接：{ $example }
follow-no-feed = 这不是订阅源或站点地图，页面上也没有它们的地址。请提供网站的 RSS、Atom 或站点地图地址
follow-empty-list = 列表是空的，但这说明不了问题：网站限流时也会返回空列表
follow-too-many-pages = 只读取了最近 { $most } 页
follow-no-such-author = 网站上没有找到这位作者
follow-list-too-short = 列表只显示最近 { $count } 篇
follow-needs-browser = 这个列表只有浏览器才能读到：请加上 --browser，或在 [platform.{ $platform }] 下设置 `browser = true`
follow-cannot-tell = 无法判断：{ $cause }
follow-none-match = 列表里有 { $count } 篇文章，没有符合条件的
follow-may-be-more = 提示：可能还有更多文章：{ $cause }
follow-no-list = 账号 { $name } 没有可读取的作品列表，请为它配置 `profile` 或 `feed`
follow-needs-link-or-account = 请提供文章链接；还没有链接的话，请提供账号和标题
follow-har-needs-link = 监测 { $id } 还没有链接，不能用 HAR 代替检查。请用文章链接添加
follow-awaited = 尚未确认：正在等它出现在账号的作品列表里
follow-not-yet-listed = 账号的作品列表里还没有这篇，可能还在审核，也可能没有发布成功
follow-never-appeared = 始终没有出现：账号的作品列表读取正常，但没有这个标题的新文章
follow-list-unread = 还没有找到这篇，也无法从作品列表确定它在不在：{ $cause }
follow-list-has-no-titles = 列表里没有标题
follow-list-has-no-times = 列表里有同名文章，但没有时间，可能是以前发的
follow-appeared = 已出现在账号的作品列表里，尚未确认
follow-was-cancelled = 它与监测 { $id } 是同一篇文章，其中一条已被取消
follow-history-appeared = 出现在账号的作品列表里：{ $url }
follow-history-found = 在账号的作品列表里发现
follow-joined-by-author = 页面上的作者与账号 { $account } 一致，已归入该账号
follow-joined-by-list = 出现在账号 { $account } 的作品列表里，已归入该账号
follow-found = 发现账号 { $account } 有一篇没人上报的文章，尚未确认
follow-found-first = 已开始关注账号 { $account }：发现近 30 天的 { $count } 篇文章，尚未确认
follow-list-down = 账号 { $account } 的作品列表已有 { $span }读不到，暂时发现不了新文章：{ $cause }
follow-list-recovered = 账号 { $account } 的作品列表恢复正常
follow-init-added = 已添加并关注账号 { $name }。
follow-init-added-with-browser = 已添加并关注账号 { $name }。读取它的作品列表，需要 [platform.{ $platform }] 下的 `browser = true`，以及本机的 Chromium、Chrome 或 Edge。
follow-init-unfollowed = 已添加账号 { $name }，但{ $cause }。
follow-init-known = 账号 { $name } 已经在关注这个地址。
follow-init-known-unfollowed = 账号 { $name } 已配置这个地址，请在它下面加上 `follow = true`。
follow-init-next = 下一步：运行 `pubverify serve`，它会找出近 30 天的文章，并显示在面板里。
