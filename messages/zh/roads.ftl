## Roads

roads-cached-not-believed = 只有可能过时的接口还显示这篇文章，不能据此推翻网站此前给出的结果
roads-call-failed = 无法从网站的页面请求 { $url }
roads-file-reserved-header = probe.road.{ $name }.headers 不能设置“{ $header }”：检查始终不登录，也不隐藏身份。请删去这一项，或改用 `referer`、`mobile`
roads-file-bad-header = probe.road.{ $name }.headers 中的“{ $header }”有误：名称只能含字母、数字和连字符，值只能是一行 ASCII 字符

## Posts that have no titles

roads-title-in-text = 这类内容没有标题，正文里有给定的标题
roads-title-not-in-text = 这类内容没有标题，正文里也没有{ $title }。请改为提供正文中的一段话
roads-title-not-confirmed = 可以打开，但不能确定是同一篇：{ $evidence }

## A listing that does not answer. `listing` is `search` or `profile`.

roads-browse-or-skip-listing = 可加上 --browser 再试，或用 --skip { $listing } 跳过这一项

## What a watch remembers

roads-other-id = 页面上的文章编号从 { $before } 变成了 { $now }
roads-other-address = 链接现在跳转到 { $url }，正文也不同
roads-stub = 标题还在，正文只剩一两句话
roads-stayed-blank = 此前可见，但至少 { $span }以来，页面能打开却看不到文章。{ $present }
