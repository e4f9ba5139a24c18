follow-cannot = 无法关注这个账号：{ $why }，而 pubverify 不会伪造签名。请用文章链接逐篇添加
follow-file-list-needs-links = [probe.list.{ $name }] 需要 `url`、`link` 或 `feed = true`
follow-not-a-profile = 这不是作者主页，也不是订阅源。请提供这样的链接：{ $example }
follow-no-feed = 这不是订阅源或站点地图，页面上也没有它们的地址。请提供网站的 RSS、Atom 或站点地图地址
follow-empty-list = 列表是空的，但这说明不了问题：网站限流时也会返回空列表
follow-too-many-pages = 只读取了最近 { $most } 页
follow-no-such-author = 网站上没有找到这位作者
follow-list-too-short = 列表只显示最近 { $count } 篇
