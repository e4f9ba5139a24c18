## Typed values

typed-not-a-date = “{ $typed }”不是日期，请写成 2027-01-05 16:00 这样，并带上年份
typed-ambiguous-date = “{ $typed }”分不清哪个是月、哪个是日（可能是 { $one }，也可能是 { $other }）。请把年份写在最前面，例如 { $one }
typed-ambiguous-day = “{ $typed }”分不清哪个是月、哪个是日，请写成 1月5日 或 2027-01-05 这样
typed-not-a-length = “{ $typed }”不是时长，请写成 90秒、5分钟、2小时 或 30天 这样
typed-zero-length = 时长必须大于 0，不能是“{ $typed }”
typed-not-a-label = 标签请写成“客户=甲”这样
typed-not-json = 不是有效的 JSON：第 { $line } 行第 { $column } 列处{ $cause }。请提供一个 JSON 对象，使用英文引号，不要带注释
typed-json-syntax = { $is_cut ->
    [true] 内容不完整
   *[false] 格式有误
}
typed-key-twice = 重复出现了键“{ $key }”
typed-field-missing = 缺少这个字段，请补上

## Text files

text-too-large = 文件超过 { $most } MiB，请拆成几个小文件
text-undecodable = 第 { $line } 行无法按 { $encoding } 编码读取。如果这是文本文件，请另存为 UTF-8 编码

## Exports of counts

import-no-source = --source 不能为空，请写明这份数据是从哪里导出的
