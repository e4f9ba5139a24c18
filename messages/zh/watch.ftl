## A task's reason after a look

watch-not-public-yet = 尚未公开，可能还在审核，也可能没有发布成功：{ $found }
watch-not-yet-listed = 通过链接可以阅读，但在{ $platform }的搜索或主页上还找不到（已查 { $misses } 次，{ $most } 次都找不到才算未通过）
watch-missed-once = 此前可见，这次没有看到：{ $found }。稍后会再检查一次
watch-gone = 此前可见，现在看不到了：{ $found }
watch-replaced = 这个链接已换成另一篇文章（{ $found }）
watch-quoted = 《{ $text }》
watch-edited = 仍是同一篇文章，但确认后有改动（{ $found }）
watch-only-walls = 至少 { $span }以来，每次检查都遇到拦截或出错。{ $present }
watch-failed-earlier = 此前未通过，之后一直没能看到完整的文章。{ $present }
watch-lost-earlier = 此前已消失，之后一直没有再看到。{ $present }
watch-held-by-host = 找不到这篇文章，但同一网站的其他文章也找不到，等网站恢复后再判断
watch-held-replaced = 链接打开的是另一个页面，但同一网站的其他文章也看不到，等网站恢复后再判断
watch-held-by-network = 没有看到这篇文章，但其他网站的文章也看不到，等本机网络恢复后再判断
watch-network-in-the-way = 本机网络异常，恢复后会重新检查
watch-from-har = { $reason }（依据负责人提供的 HAR 文件）

## A change of status

watch-verified = 已确认：{ $reason }
watch-verified-again = 已恢复：{ $reason }
watch-failed = 未通过：{ $reason }
watch-lost = 已消失：{ $reason }
watch-unknown = 无法判断：{ $reason }

## Warnings

watch-warning = 提醒：{ $warning }
watch-waiting-is-no-cure = { $reason }。这种情况多半不会自行恢复
watch-slow-review = { $platform }的审核一般不超过 { $usual }，但这篇文章仍未公开
watch-retitled = 标题已改动，原为《{ $title }》
watch-rewritten = 正文大部分已改动
watch-no-reach = 阅读量已连续 { $span }为 0，可能没有获得推荐
watch-no-reach-guess = 内容带有外链，{ $span }后仍没有任何互动。平台不显示阅读量，看不出有没有人读
watch-no-reach-imported = 导入的数据显示，发布 { $age }后阅读量仍为 0，可能没有获得推荐

## Hosts and platforms

watch-host-down = { $host } 上多篇已确认的文章同时找不到，可能是网站故障、本机网络异常或账号被封。相关监测暂缓判断，最长 { $longest }
watch-host-same-page = { $host } 上多篇已确认的文章都打开了同一个页面，可能是网站故障、本机网络异常或账号被封。相关监测暂缓判断，最长 { $longest }
watch-host-recovered = { $host } 已恢复，文章可以正常打开
watch-drift = pubverify 无法识别{ $platform }返回的页面，平台可能已改版。在重新识别之前，相关监测保持原状
watch-drift-counts = { $platform }的页面不再显示以下数据，今后记为未知：{ $counts }
watch-drift-part = { $name ->
    [reads] 阅读
    [likes] 点赞
    [favorites] 收藏
    [comments] 评论
    [shares] 转发
    [followers] 粉丝
   *[pages] 页面
}
watch-drift-recovered = 已能重新识别{ $platform }的页面

## Our own network

watch-network-down = 本机网络可能出了问题：{ $cause }
watch-network-still-down = 本机网络异常已持续 { $span }：{ $cause }
watch-network-no-connection = 所有网站都连不上。恢复之前，各项监测的状态保持不变。请检查网络连接和代理
watch-network-same-page = 不同的网站都返回同一个页面，像是运营商的通知或 Wi-Fi 登录页。恢复之前，各项监测的状态保持不变。请在同一网络下用浏览器打开任意网站看看
watch-network-all-missing = 不同网站上的文章同时找不到。这些监测暂缓判断，最长 { $longest }。请检查网络连接和代理，或换个网络打开其中一篇看看
watch-network-recovered = 本机网络已恢复（中断了 { $span }），监测照常进行

## The clock

watch-clock-leapt = 距 pubverify 上次运行（{ $from }），系统时间已过去 { $span }。如果是时间有误，校准后监测会自动继续；按新时间运行满 { $probation }之前，不会据此删除任何记录
watch-clock-came-back = 系统时间曾快了 { $span }（到过 { $latest }）。下次运行 `pubverify run` 时会改正这些时间，并恢复所有监测
watch-clock-behind = 系统时间比数据库中最新的时间（{ $latest }）慢了 { $span }，在追上之前不会检查任何文章。请校准时间，或取消 PUBVERIFY_NOW

## Looks

watch-damaged-link = 监测 { $task } 的链接已损坏（{ $cause }）。请取消这项监测，再重新添加
watch-stale-har = 这个 HAR 文件录制于 { $at }，已超过一天，或早于这项监测最近的检查结果。请重新录制
watch-look-crashed = pubverify 在这次检查中出现内部错误，请附上文章链接向我们反馈
watch-lane-crashed = pubverify 在检查 { $host } 上的文章时出现内部错误，请向我们反馈。这些文章会在一分钟后重新检查
watch-bad-pinned-time = PUBVERIFY_NOW 的值“{ $text }”不是时间，请写成 2027-01-05T08:00:00Z 这样的格式
