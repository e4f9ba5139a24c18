error-label = 错误：
cannot-start = 无法启动：{ $cause }
no-such-agent = --as：没有名为“{ $name }”的智能体，请先在配置文件里添加 [[agent]]
role-forbids = { $caller } 的角色是 { $role }，没有 { $action } 权限，请联系负责人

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
