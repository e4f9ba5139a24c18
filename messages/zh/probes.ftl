## Links

probes-give-public-link = 请提供读者打开的链接
probes-give-link-like = 请提供文章的公开链接，例如 { $example }
probes-link-refused = 这是{ $what }。{ $cure }
probes-not-a-post = 这不是文章的链接。{ $cure }
probes-link-leads-to = 链接跳转到了{ $url }，{ $refusal }
probes-no-road = 平台文件里没有适用于这个链接的访问方式
probes-endless-moves = 页面不停地跳转，超过了 { $limit } 次的上限
probes-post-moved = 文章已迁移到 { $url }
probes-look-up-empty = 查询没有结果

## The post, its title and its text

probes-holds-post = 未登录即可打开（HTTP { $status }），页面上是文章 { $id }
probes-notice = { $says }，提示为{ $words }
probes-title-matches = 一致
probes-title-differs = 页面标题是{ $shown }，不是{ $given }
probes-read-as-any-site = 平台文件里没有这种版式，已按普通网页读取，阅读量等数据可能缺失
probes-links-not-compared = 所给正文里含有链接，但链接不参与比对，文章里的链接可能已被删除或改动
probes-only-its-start = 平台只给出了开头
probes-not-unfolded = 正文被折叠，未能展开：{ $cause }
probes-reply-has-no-text = 响应里没有正文
probes-page-not-read = 正文分了页，第 { $number } 页未能读取：{ $cause }
probes-too-many-pages = 正文的分页超过了 { $limit } 页的上限
probes-no-follower-count = 主页没有显示粉丝数

## Replies and routes

probes-holds-reply = 未登录即可打开（HTTP { $status }），页面上有回复 #{ $id }
probes-reply-missing = 页面上有 #{ $id } 前后的回复，唯独没有这一条
probes-reply-not-shown = 链接指向回复 #{ $id }，但页面上没有看到它（如果要检查的是页面本身，请去掉链接里 # 及之后的部分）
probes-reply-needs-text = 页面上有回复 #{ $id } 的位置，但回复被删后也可能如此。请给出回复里的一段文字，作为正文或必含词
probes-route-not-drawn = 链接中 # 之后的“{ $route }”要靠脚本才能显示
probes-route-needs-title = “{ $route }”打开了一个页面，但地址不对时也可能如此。请给出标题或正文

## Listings

probes-listing-not-askable = 页面上缺少查询列表所需的信息
probes-not-a-list = 返回的不是文章列表
probes-unfamiliar-list = pubverify 不认识这个列表的结构
probes-listed = 排在第 { $place } 位
probes-timeline-too-short = 主页公开的内容没有追溯到它的发布时间
probes-not-on-timeline = 主页的 { $count } 条内容已追溯到它发布之前，其中没有 { $id }
probes-not-in-results = { $count } 条搜索结果里没有文章 { $id }

## Faults in a platform's file

probes-file-needs-hosts = 平台文件需要填写 `probe.hosts`，或设置 `probe.any_host = true`
probes-file-needs-roads = 平台文件需要填写 `probe.roads`，并至少有一个 [probe.link.名称]
probes-file-no-such-road = 用到了访问方式 `{ $name }`，但没有定义 [probe.road.{ $name }]
probes-file-bad-road-url = probe.road.{ $name }.url 必须以 https://、http:// 或 { "{url}" } 开头
probes-file-layout-proves-nothing = probe.layout.{ $name } 需要 `id` 和 `body`，有了它们才能证明页面就是这篇文章
probes-file-no-such-layout = 有一个布局写了 `like = "{ $like }"`，但没有定义 [probe.layout.{ $like }]
probes-file-empty-marker = 标记 `{ $name }` 需要 `any`、`all` 或 `words`
probes-file-marker-proves-post = 标记 `{ $name }` 的状态不能是 `{ $state }`，只有布局（layout）才能证明文章存在
probes-file-one-place = `css`、`var`、`json`、`header` 和 `of` 必须填写一个，且只能填一个
probes-file-bad-pattern = 正则表达式有误：{ $cause }
probes-file-bad-wording = 请填写带引号的文字，或含 `en` 和 `zh` 的表
