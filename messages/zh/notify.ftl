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
