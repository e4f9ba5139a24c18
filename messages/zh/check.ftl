## Conditions

check-condition-name = { $name ->
    [reachable] 可访问
    [moderation] 审核
    [title] 标题
    [text] 正文
    [mention] 必含词
    [link] 必含链接
    [indexable] 允许收录
    [search] 站内搜索
   *[profile] 作者主页
}
check-notice-in-its-place = 页面上只有一条提示
check-not-seen = 没有看到文章
check-not-seen-whole = 没有看到完整的文章
check-public = 已公开，没有审核中或被删除的迹象
check-nothing-to-compare = 没有文章可供比对
check-listed-earlier = 之前的检查已经找到
check-listing-not-asked = 等文章能打开后再查
check-skipped = 已跳过

## Reasons. `listing` is `search` or `profile`. In Chinese they do not repeat the status beside them.

check-cannot-tell = { $cause }
check-verified = 未登录的读者可以看到
check-verified-and-listed = 未登录的读者可以看到，{ $listing ->
    [profile] 作者主页上也有
   *[search] 站内搜索也能搜到
}
check-not-listed-yet = 通过链接可以打开，但{ $listing ->
    [profile] 作者主页上还看不到
   *[search] 站内搜索还搜不到
}，宽限期还剩 { $left }
check-hidden = 通过链接可以打开，但过了 { $grace }的宽限期，{ $listing ->
    [profile] 作者主页上仍然看不到
   *[search] 站内搜索仍然搜不到
}
check-text-not-confirmed = 文章可以打开，但没能核对正文：{ $evidence }
check-listing-not-confirmed = 文章可以打开，但没能查询{ $listing ->
    [profile] 作者主页
   *[search] 站内搜索
}：{ $evidence }
check-skip-listing = 可用 --skip { $listing } 跳过这一项
check-advice = { $advice }
check-scheduled = 还没到定时发布的时间：{ $evidence }
check-not-there = { $evidence }。文章可能还在审核，也可能已被删除
check-past-deadline = { $reason }；已超过 { $deadline }的期限
check-reader-crashed = pubverify 处理这个页面时出错
check-report-crash = 请用 --save-har 保存 HAR 文件并反馈给我们

## Advice and warnings

check-try-browser = 可加上 --browser，用浏览器再试
check-wall-advice = 请稍后再试，或加上 --browser，也可以在无痕窗口保存 HAR 文件，再用 --replay 检查
check-browser-walled-too = 用浏览器也被拦截了。可在无痕窗口保存 HAR 文件，再用 --replay 检查
check-browser-used = 普通请求不足以判断，所以改用了未登录的浏览器
check-private-address = 这是内网地址，结果不代表公众看到的内容

## The command

check-not-allowed = { $agent } 的角色无权检查文章，请联系负责人
check-empty-option = { $name ->
    [title] 标题
   *[text] 正文
}是空的。请填写内容，或不要提供这一项
check-har-names-no-post = 这个 HAR 文件不是 pubverify 保存的，看不出要检查哪篇文章，请同时给出文章链接
check-replaying = 正在回放 { $at } 录制的响应，结果不代表现在的情况。
check-still-waiting = { $status } { $url }：{ $reason }（{ $pause }后再检查，最多再等 { $left }）
check-interrupted = 运行被中断，这一篇没有检查
check-keep-checking = 如需持续监测：{ $command }
check-time-left = ，还需 { $time }
check-summary = 共 { $count } 篇：{ $tally }。
check-summary-with-file = { $summary }结果已写入 { $path }。
check-tally = { $status } { $count } 篇
check-not-checked = 未检查

## The list of platforms

check-heading-platform = 平台
check-heading-also-needs = 额外条件
check-heading-first-look = 首次检查
check-heading-then-every = 检查间隔
check-heading-deadline = 期限
check-heading-links = 链接示例
check-platform-name = { $title }（{ $name }）
check-listing-with-grace = { $listing }（宽限 { $grace }）
check-any-other-site = 其他任何网站
check-every-post-needs = 每篇文章都必须可以访问且已通过审核；如果提供了标题或正文，还必须与之一致。

## Platforms' files and settings

check-bad-rate = 频率必须是 0（不限速）或不小于 0.001
check-table-names-no-platform = { "[" }platform.{ $name }] 不是已知的平台。可用的有 { $known }，也可以在本文件旁添加 platforms/{ $name }.toml
check-not-a-platform = 没有名为“{ $name }”的平台。可用的有 { $known }
check-no-web-platform = 缺少 platforms/web.toml
check-newer-format = 它的格式版本是 { $found }，而当前的 pubverify 只能读取版本 { $known }，请升级 pubverify
check-format-missing = 新平台的文件要以 `format = { $format }` 开头
