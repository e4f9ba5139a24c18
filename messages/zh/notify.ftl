## Where a notification stands

notify-kind = { $kind ->
    [error] 异常
    [delegate] 转交
    [done] 完成
   *[ack] 受理
}
notify-delivered = 已于 { $time } 送达（{ $receipt }）
notify-waiting = 等待发送，下次尝试在 { $time }（{ $error }）
notify-parked = 已搁置（{ $error }），可运行 `pubverify notify retry` 重发
notify-not-tried = 尚未尝试
notify-unsent-no-channel = 未发送：没有配置通知渠道
notify-unsent-not-routed = 未发送：调度进程尚未处理，或没有渠道接收这类通知
notify-delivery-status = { $status ->
    [delivered] 已送达
    [parked] 已搁置
   *[waiting] 等待发送
}

## The text of events and digests

notify-post = { $url } （监测 { $id }）
notify-titled-post = 《{ $title }》 { $url } （监测 { $id }）
notify-digest = { $sender }：{ $count } 条通知（{ $kinds }）[{ $id }]
notify-count-of-kind = { $kind } { $count } 条
notify-and-more = ……另有 { $count } 条，请在面板里查看
notify-test = 这是通知渠道 { $name } 的测试消息
notify-damaged = 数据库里有一条通知已损坏，内容无法恢复。详情请运行 `pubverify doctor`
notify-damaged-about-task = 数据库里有一条关于监测 { $task } 的通知已损坏，内容无法恢复。文章的现状请运行 `pubverify show { $task }` 查看
notify-summary = { $day } 日报：{ $tasks }；未送达的通知 { $undelivered } 条。pubverify 正在运行
notify-summary-count = { $status } { $count } 篇
notify-summary-no-tasks = 暂无监测

## Receipts and errors of a try

notify-nothing-to-send = 没有可发送的内容
notify-abandoned = { $seconds } 秒内没有回应，已留给调度进程发送
notify-switched-off = HTTP 410，接收方已停用这个地址
notify-counts-alone = errcode 0，钉钉拒收了全文，只发出了条数
notify-allowance-used-up = 机器人的调用额度已用完，这个渠道暂停发送：{ $reply }
notify-group-moved = 群组已迁移，请改为 chat_id = { $chat }
notify-admitted = 已受理，运行编号 { $run }
notify-admitted-without-id = 已受理，未返回运行编号
notify-wrong-token = 令牌不正确：{ $reply }
notify-mail-timed-out = 邮件服务器超时
notify-recipient-refused = 收件人 { $address } 被拒收：{ $cause }

## A channel's configuration

notify-channel = 通知渠道 { $name }
notify-needs-keys = { $kind } 类型的通知渠道需要填写 { $keys }
notify-keys-url = `url` 或 `url_env`
notify-keys-from-to = `from` 和 `to`
notify-key-bot-token = `secret_env`，即存放机器人令牌的环境变量名
notify-key-hooks-token = `secret_env`，即存放 hooks.token 的环境变量名
notify-long-prefix = `prefix` 超过了 { $most } 字节，写一个关键词就够了
notify-bad-address = `{ $address }` 不是邮箱地址，请写成 name@example.com 的形式
notify-bad-url = 地址无效，必须以 { $secure }:// 或 { $plain }:// 开头
notify-variable-unset = 环境变量 { $name } 没有设置。请设置它，或删去 `{ $key }`
notify-not-a-variable = `{ $key }` 应填写一个已设置的环境变量的名称
notify-secret-not-base64 = 密钥以 whsec_ 开头，但后面的部分不是 Base64，请重新复制
notify-absent-channel = 当前配置里没有通知渠道 { $name }{ $undelivered ->
    [0] {""}
   *[other] ，但还有 { $undelivered } 条通知在等它发送
}。如果它已改名或删除，请运行 `pubverify notify retry`，把它的通知转给现有渠道；如果它由另一个调度进程负责，请让所有调度进程使用同一份配置

## `pubverify notify`

notify-no-channel = 还没有配置通知渠道，请在配置文件中添加 [[channel]]
notify-no-such-channel = 没有名为 { $name } 的通知渠道，请在配置文件中添加相应的 [[channel]]
notify-no-channel-takes = 没有通知渠道接收 `{ $kind }` 类通知。请在配置文件中添加 [[channel]]，或在某个渠道的 `events` 里加上 "{ $kind }"
notify-no-such-event = 没有编号为 { $id } 的通知，可运行 `pubverify notify list` 查看编号
notify-tested = { $channel }（{ $kind }）：{ $detail }
notify-none-yet = 还没有任何通知。
notify-all-delivered = 没有未送达的通知。
notify-retried = 已重新排队 { $queued } 条。目前等待发送 { $waiting } 条，已搁置 { $parked } 条。
notify-handed-over = 提示：通知渠道 { $name } 已不在配置中{ $undelivered ->
    [0] ，它没有未送达的通知
   *[other] ，它未送达的 { $undelivered } 条通知已转给现有渠道（已收到的不再重发）
}
notify-no-such-type = 没有 `{ $typed }` 这种通知。请填写 { $kinds } 之一，或 post.lost 这样的类型，或 post.* 这样的通配写法
