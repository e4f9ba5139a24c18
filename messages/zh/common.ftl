## Errors

at-place = { $place }：{ $message }
file-no-scratch = 无法使用临时文件（{ $cause }）。请清理磁盘空间，或把 TMPDIR 设为有空间的文件夹
file-not-found = 找不到文件 { $path }，请检查路径
cannot-read = 无法读取 { $path }（{ $cause }）。请检查路径和权限
cannot-write = 无法写入 { $path }（{ $cause }）。请确认文件夹存在、磁盘还有空间，且文件没有被其他程序打开
not-an-id = “{ $text }”不是编号，请填写数字，例如 12

## Lengths of time

span-seconds = { $seconds } 秒
span-minutes = { $minutes } 分钟
span-hours = { $hours } 小时
span-hours-minutes = { $hours } 小时 { $minutes } 分钟
span-days = { $days } 天
span-days-hours = { $days } 天 { $hours } 小时

## Counts

count-reads = 阅读 { $shown }
count-likes = 点赞 { $shown }
count-favorites = 收藏 { $shown }
count-comments = 评论 { $shown }
count-shares = 转发 { $shown }
count-followers = 粉丝 { $shown }

## The names that JSON has too

status-name = { $name ->
    [verified] 已确认
    [pending] 待确认
    [failed] 未通过
    [lost] 已消失
    [cancelled] 已取消
    [held] 暂缓判断
   *[unknown] 无法判断
}
state-name = { $name ->
    [live] 正常可见
    [hidden] 搜不到或未展示
    [under_review] 审核中
    [not_found] 找不到
    [restricted] 访问受限
    [mismatch] 内容不符
    [rejected] 审核未通过
    [removed] 已下架
   *[unknown] 无法判断
}

## The store

wrong-column = 有一条记录的 { $column } 列缺失或已损坏，请用备份恢复数据库

## Values in TOML and JSON

value-unreadable = 格式有误，无法解析（{ $cause }）
value-missing = 缺少必填项 { $given }
value-unknown-key = 没有 { $given } 这一项，可用的有：{ $expected }
value-unknown-choice = { $given } 不是有效的取值，可选的有：{ $expected }
value-of-wrong-kind = 取值不对，这里应当填写{ $kind ->
    [text] 带引号的文本
    [number] 数字，不要加引号
    [positive] 大于 0 的整数
    [boolean] {" "}true 或 false，不要加引号
    [list] 用方括号括起来的列表
    [table] 一组键和值
   *[other] ：{ $expected }
}
store-cannot-start = 无法启动数据库线程：{ $cause }
store-has-stopped = 数据库线程已停止，请重新启动 pubverify
store-is-newer = 它是由更新的 pubverify 写入的（格式版本 { $version }，当前程序只支持到 { $known }）。数据没有被改动，请升级 pubverify
