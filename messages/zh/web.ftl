## HTTP statuses

http-login = 网站要求登录（HTTP { $status }）
http-refused = 网站拒绝了请求（HTTP { $status }）
http-rate-limit = 请求过于频繁，被网站限流（HTTP 429）
http-server-error = 服务器出错（HTTP { $status }）
http-unexpected = 网站返回了意料之外的 HTTP { $status }
http-not-found = 页面不存在（HTTP 404）
http-gone = 网站表示内容已永久删除（HTTP 410）
http-withheld = 内容因法律原因不予显示（HTTP 451）

## Any platform's pages

page-broken-json = 返回的 JSON 已损坏，或超出了嵌套层数、大小的上限
page-too-many-nodes = 页面中的元素和文本超过了 { $most } 个的上限
page-too-deep = 页面嵌套超过了 { $most } 层的上限，或通篇都接近这个上限
page-too-many-attributes = 页面中有标签的属性超过了 { $most } 个的上限
page-too-many-attributes-in-all = 页面中的属性总数超过了 { $most } 个的上限
page-unfamiliar = 页面是空的，或者是 pubverify 不认识的版式
page-other-post = 链接打开的是 { $found } 这篇内容，而不是 { $wanted }

## Comparing a given text

compare-whole = 正文包含所给的全部文字
compare-whole-markdown = 按 Markdown 解析后，正文包含所给的全部文字
compare-verbatim = 正文包含所给的内容
compare-missing = 正文里没有“{ $words }”
compare-cut-short = 正文从“{ $words }”起缺失或有出入
compare-no-words = 所给的内容只有链接、表情或标点，网站会改写它们，无法比对；请提供正文中的一段文字

## Replies

web-reply-held = 回复 #{ $id } 还在等待审核，只有发布者本人能看到
web-newest-reply = #{ $id } 指向的是最新回复，会随时变化；请提供这条回复自己的链接（如果要核验的是整个页面，请去掉这部分）

## Any other site: where the link leads

web-not-a-page = 链接打开的是文件或数据，不是网页
web-redirects-to-login = 链接跳转到了登录页或验证页 { $path }
web-redirects-to-error = 链接跳转到了错误页 { $path }
web-redirects-above = 链接跳转到了首页或栏目页 { $url }
web-redirects-to-namesake = 链接跳转到了 { $url }，这通常是另一篇同名文章的地址；如果就是这篇，请改用该地址
web-serves-front-page = 这个地址显示的是网站首页，说明网站上没有这篇文章
web-version = 打开的是编辑页、历史记录或旧版本，不是读者看到的文章
web-site-password = 网站需要密码才能访问
web-site-members = 网站仅限登录用户访问，链接跳转到了登录页 { $path }
web-cookie-check = 网站要检查 Cookie，没有 Cookie 的访问被转到了 { $url }
web-search-page = 链接打开的是搜索页，搜什么就显示什么，不能作为凭据

## Any other site: what the page is

web-article = HTTP { $status }，未登录即可看到文章正文
web-article-with-404 = 页面上有这篇文章，状态码却是 HTTP 404，搜索引擎会认为它不存在
web-noindex = 页面要求搜索引擎不要收录（noindex）
web-page-says = 页面提示“{ $words }”
web-login-form = 页面上只有登录表单，没有文章
web-listing = 打开的是首页或列表页，不是一篇文章
web-only-teased = 标题在页面上只是一个链接，打开的像是首页或列表页，而不是文章本身
web-names-another = 页面自称的地址是 { $url }，与所给的链接不符
web-title-without-text = 页面有标题但没有正文，正文可能要靠脚本加载
web-no-text = 页面几乎没有文字，内容可能要靠脚本加载
web-headline-unclear = 没有找到所给的标题，但看不准页面上哪一行是标题，可能是{ $headline }
web-unproven = 看不出这个页面就是链接所指的那篇文章；如果确实是，请给出准确的标题
web-unproven-titled = 看不出这个页面是一篇以所给标题为题的文章

## Any other site: whether the text is whole

web-stops-at = 正文到“{ $words }”处就中断了
web-stops-at-password = 正文中断，页面要求输入密码
web-declared-locked = 页面上的正文很短，且标明文章不能免费阅读
web-may-be-cut = 文章可能只公开了开头：{ $cause }
