# A check's name, as JSON has it.
doctor-check = { $check ->
    [configuration] 配置文件
    [channels] 通知渠道
    [proxy] 代理
    [browser] 浏览器
    [database] 数据库
    [records] 数据记录
    [accounts] 账号
    [clock] 系统时钟
    [network] 网络
    [runner] 调度进程
    [outbox] 待发通知
    [online] 联网检查
    [openclaw] OpenClaw
   *[other] { $check }
}

## The setup

doctor-no-configuration = 没有配置文件，使用默认设置。可运行 `pubverify init` 生成一份
doctor-no-timezone = 还没有设置 `timezone`，无法为账号 { $account } 生成快照
doctor-no-followers = 无法从账号 { $account } 的主页读取粉丝数，请用 `pubverify counts import` 导入
doctor-no-channel = 还没有配置，出了问题不会通知任何人。请在配置文件中添加 [[channel]]
doctor-channel-set-up = { $name }（{ $kind }）已配置好，可运行 `pubverify notify test` 发一条测试消息
doctor-no-proxy = 未使用代理，请求直接发出
doctor-proxy-up = { $address } 可以连接
doctor-proxy-down = 连不上 { $address }。请启动代理，或取消 HTTPS_PROXY 的设置

## The store

doctor-database-silent = 数据库没有响应
doctor-runner-current = 正在运行，没有积压
doctor-runner-behind = 有 { $late } 次检查已延误 { $minutes } 分钟以上。可能是某个网站正在暂停访问，或它的 requests_per_second 设得太低
doctor-runner-idle = 最近没有运行过。请启动 `pubverify run`，或把 `pubverify run --once` 加入定时任务
doctor-runner-missing = 没有在运行，{ $late } 次检查已延误 { $minutes } 分钟以上。请启动 `pubverify run`，或把 `pubverify run --once` 加入定时任务
doctor-outbox-empty = 没有等待发送或已搁置的通知
doctor-outbox = { $waiting } 条等待发送，{ $parked } 条已搁置。详情见 `pubverify notify list`
doctor-drift = 已经识别不出它的{ $parts }，平台可能改版了。处理方法见 docs/adding-a-platform.md

## --online

doctor-nothing-to-try = 还没有已确认的文章可用来试访问
doctor-all-roads = 全部途径
doctor-road = 通过 { $road } 访问监测 { $task }：{ $reason }
