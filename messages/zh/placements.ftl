## Terms

terms-empty-mention = 必含词是空的。请填写内容，或不要提供这一项
terms-dofollow-needs-link = 要求了 dofollow，却没有必含链接。请给出文章必须带的链接
terms-any-title-needs-more = 允许改标题后，就没有依据来辨认这篇文章了。请再给出必含词、必含链接或正文
terms-too-many = 每篇文章最多 { $most } 个必含词和 { $most } 个必含链接
terms-not-confirmed = 文章可以打开，但有一项约定没能核对：{ $evidence }
terms-broken-once = 这次检查发现不符合约定：{ $found }。稍后会再检查一次
terms-broken = 文章还在，但已不符合约定：{ $found }
terms-history = 约定改为：{ $terms }
terms-history-dropped = 已取消全部约定
terms-dofollow-unread = 没有必含链接列，所以不会核对 dofollow。请把那一列的表头改为“必含链接”
terms-refused-weaken = 只有负责人可以取消或放宽 { $url } 的约定
terms-summary-mention = 必含词 { $words }
terms-summary-link = 必含链接 { $links }
terms-summary-dofollow = 链接须为 dofollow
terms-summary-indexable = 须允许搜索引擎收录
terms-summary-any-title = 允许改标题
terms-not-yes-or-no = { $column }里的“{ $text }”看不出是“是”还是“否”。请填写 是、否、yes 或 no
terms-uses-mentions = 必含词取自{ $columns }
terms-uses-links = 必含链接取自{ $columns }
terms-uses-switches = 其他约定取自{ $columns }

## Choosing a list's columns

column-not-a-choice = 请写成“字段=表头”，例如 title=见刊标题。可用的字段有 { $fields }
column-not-found = 没有表头为“{ $header }”的列。现有的表头是 { $headers }

## Adding a list again

add-too-many = 清单有 { $count } 条，一次最多添加 { $most } 条。请分几次添加
add-tally = 新增 { $new } 篇，未变 { $unchanged } 篇，有改动 { $changed } 篇，重复 { $doubled } 篇
add-changed = 监测 { $id }，{ $post }：{ $changes }
add-and-more = 另有 { $count } 项
add-spared-cancel = 保持已取消
add-spared-title = 保留更正后的标题
add-dry-run = 这只是预演，没有添加或改动任何内容。

## Searching and dismissing

search-too-long = 搜索的内容太长。请给出标题或链接里的词，最多 { $most } 个
dismiss-history = 标为已处理
dismiss-history-noted = 标为已处理：{ $note }
dismiss-note-too-long = 备注超过了 { $most } 个字，请缩短
dismiss-done = 已标为已处理，状态再次变化前不会列入“需要处理”。状态本身不变。

## Pictures

picture-occasion = { $name ->
    [verified] 确认可见时的截图
    [closing] 监测结束时的截图
    [loss] 消失或不再符合约定后的截图
   *[owner] 负责人提供的图片
}
picture-step = 图片
picture-history = 开始保留截图
picture-too-large = 图片超过了 { $most } MiB。请裁剪，或另存为 JPEG
picture-unknown-format = 图片不是 PNG 或 JPEG 格式，请另存为其中一种
picture-no-browser = 注意：这台机器无法截图：{ $cause }
picture-shows-no-post = 浏览器打开的页面上没有这篇文章
