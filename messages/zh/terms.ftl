terms-mentions = 提到了{ $words }
terms-mention-missing = 文中没有提到{ $words }
terms-mention-beside = { $words }只出现在正文周边，无法确定是否属于这篇文章
terms-mention-masked = 网站隐藏了邮箱地址，无法确认有没有{ $words }

terms-link = { $url }（{ $details }）
terms-anchor = 锚文本{ $text }
terms-no-anchor = 无锚文本
terms-no-rel = 无 rel 属性
terms-through = 经 { $host } 跳转
terms-links-to = 已链接到 { $link }
terms-link-missing = 文中没有指向 { $term } 的链接
terms-link-only-written = 文中写有 { $term }，但只是文字，不是链接
terms-link-not-followed = 链接不是 dofollow：{ $link }
terms-page-not-followed = 页面整体设置了 nofollow，搜索引擎不会跟踪 { $link }
terms-link-beside = 链接只出现在正文周边，无法确定是否属于这篇文章：{ $link }
terms-link-hidden = 链接存在，但似乎被页面样式隐藏了：{ $link }
terms-rel-not-shown = 链接存在，但从平台返回的数据看不出是否为 dofollow：{ $link }
terms-link-may-be-behind = 没有看到指向 { $term } 的链接，但文中的 { $address } 是跳转链接，看不出最终去向
terms-links-not-shown = 只读到了纯文本，无法确认有没有指向 { $term } 的链接
terms-link-written-in-plain-text = 文中写有 { $term }，但只读到了纯文本，无法确认能否点击

terms-indexable = 页面没有禁止收录
terms-noindex = 页面禁止搜索引擎收录：{ $directive }
terms-expired = 页面设定的收录期限已过，搜索引擎会将其移除：{ $directive }
terms-canonical = 页面把其他网站的地址设为规范网址（canonical），搜索引擎会改为收录 { $url }
terms-page-not-read = 内容是从平台接口读到的，看不出页面是否允许收录
terms-retitled = 标题有改动：{ $difference }

terms-link-has-space = { $value }含有空格，请每次只填一个网址或域名
terms-link-not-web = { $value }不是 http 或 https 网址
terms-link-no-domain = { $value }既不是网址也不是域名，请参照 https://example.com/page 或 example.com 填写
terms-link-has-user = 不能使用邮箱或带用户名的地址，请填写网址或域名，例如 example.com
