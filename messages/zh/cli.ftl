error-label = 错误：
cannot-start = 无法启动：{ $cause }
no-such-agent = --as：没有名为“{ $name }”的智能体，请先在配置文件里添加 [[agent]]

## init

init-wrote = 已写入 { $path }
init-next-doctor = 编辑好以后，运行 `pubverify doctor` 检查一遍。
init-next-openclaw = 安装方法见其中的 README.md。
init-file-exists = { $path } 已存在，这次没有写入任何文件。如需覆盖，请加上 --force
init-no-home = 找不到用户主目录，请用 --config 指定路径

## Usage. In English, clap has its own words for most of these.

usage-unknown-argument = 无法识别参数“{ $given }”
usage-unknown-command = 没有“{ $given }”这个命令
usage-missing = 缺少必填参数：{ $argument }
usage-no-value = { $argument } 后面还需要一个值
usage-wrong-choice = { $argument } 不能填“{ $given }”，可选的有：{ $choices }
usage-wrong-value = { $argument } 不能填“{ $given }”
usage-conflict = { $argument } 不能与 { $other } 同时使用
usage-twice = { $argument } 只能使用一次
usage-suggestion = 是想输入 { $similar } 吗？
usage-see-help = 加上 --help 可以查看用法。

## Help

heading-start = 从这里开始
heading-watch = 监测
heading-figures = 数据
heading-agents = 智能体
heading-set-up = 设置
heading-everywhere = 通用选项

## The demo

demo-blog = 演示博客
demo-forum = 演示论坛
demo-news = 演示资讯
demo-first-title = 如何确认文章真的发出去了
demo-second-title = 第一季度的五点心得
demo-third-title = 没人上报的三条读书笔记
demo-request = 保持当前选题
demo-cannot-listen = 无法在本机地址上监听：{ $cause }
demo-opening = 这是在本机模拟的网站，五天的过程会在几秒内走完。结论由真实流程得出，不会改动你的数据。
demo-notifications = 五篇文章都显示发布成功，一天后又发了第六篇，但没人上报。负责人的通知渠道收到：
demo-tasks = 它们现在的状态：
demo-snapshot = 最近四天的快照，只统计已确认的文章：
demo-figure = 指标
demo-value = 数值
demo-bent = 智能体交来一份歪曲数据的复盘：
demo-bent-text = 粉丝日增 { $gain }。收藏率高于行业平均水平。
demo-sound = 它不再手写数字，改为引用快照里的指标：
demo-sound-text = { $gain }，{ $needed }。
demo-refused = 已拒绝：{ $cause }
demo-accepted = 已通过，并交给总监
demo-next = 下一步：用 `pubverify check 链接` 检查你自己的文章，或用 `pubverify demo --serve` 打开面板。
demo-report = 这四天给负责人的报告（`pubverify report`）：
