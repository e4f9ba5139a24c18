## Typed values

typed-not-a-date = “{ $typed }”不是日期，请写成 2027-01-05 16:00 这样，并带上年份
typed-ambiguous-date = “{ $typed }”分不清哪个是月、哪个是日（可能是 { $one }，也可能是 { $other }）。请把年份写在最前面，例如 { $one }
typed-ambiguous-day = “{ $typed }”分不清哪个是月、哪个是日，请写成 1月5日 或 2027-01-05 这样
typed-not-a-length = “{ $typed }”不是时长，请写成 90秒、5分钟、2小时 或 30天 这样
typed-zero-length = 时长必须大于 0，不能是“{ $typed }”
typed-not-a-label = 标签请写成“客户=甲”这样
typed-too-many-values = 里面的值超过了 { $most } 个。请确认没有选错文件，或按账号分别生成
typed-not-json = 不是有效的 JSON：第 { $line } 行第 { $column } 列处{ $cause }。请提供一个 JSON 对象，使用英文引号，不要带注释
typed-json-syntax = { $is_cut ->
    [true] 内容不完整
   *[false] 格式有误
}
typed-key-twice = 重复出现了键“{ $key }”
typed-field-missing = 缺少这个字段，请补上

## Text files

text-too-large = 文件超过了这类文件 { $most } MiB 的上限。请确认没有选错文件，或把它拆成几个
text-undecodable = 第 { $line } 行无法按 { $encoding } 编码读取。如果这是文本文件，请另存为 UTF-8 编码

## Links

link-none = “{ $text }”里没有链接，请提供文章地址，例如 https://example.com/my-post
link-several = “{ $text }”里有 { $count } 个链接，请只给一个
link-too-long = 链接超过了 { $most } 字节，请从浏览器地址栏重新复制
link-invalid = “{ $link }”不是有效的链接，请从浏览器地址栏重新复制
link-not-web = “{ $link }”不是网页链接，请提供以 https:// 开头的链接
link-has-password = 指向 { $host } 的链接里带有用户名或密码。检查是以未登录的身份进行的，请把它们去掉

## Places in a table

table-standard-input = 标准输入
table-tab = { $source } 的工作表“{ $tab }”
table-row = { $place } 第 { $row } 行
table-column-name = “{ $name }”
table-column-number = 第 { $number } 列

## Files that cannot be read

table-not-fetched = { $cause }。请用浏览器把它保存下来，再提供保存的文件
table-bad-status = 这个地址返回了 HTTP { $status }。请核对地址，或者用浏览器把它保存下来，再提供保存的文件
table-bad-gzip = 这个 gzip 压缩包已损坏，或解压后超过 { $most } MiB，请先自行解压
table-web-page = 这是网页或 XML 工作簿，不是清单。请提供订阅源、站点地图，或另存为 .xlsx、CSV 的表格
table-workbook-unreadable = 无法读取这个工作簿（{ $cause }）。如果设了密码请先取消，再另存为 .xlsx 或 CSV
table-workbook-damaged = 文件已损坏
table-too-much-text = 单元格里的文字超过了 { $most } MiB。请删掉不需要的列，或拆成几个文件
table-too-many-cells = 单元格超过了 { $most } 个（每行最后一格之前的空格也算）。请清空最右边多余的列，或拆成几个文件
table-too-many-rows = 非空的行超过了 { $most } 行。请确认它是一份清单，并清空一直填充到底的多余内容，或拆成几个文件
table-text-too-large = 文件超过了 { $format } 格式 { $most } MiB 的上限。请拆成几个文件，或只把链接另存为 CSV
table-html-too-large = { $cause }。请另存为 CSV
table-line-too-long = 第 { $line } 行超过了 { $most } MiB，请确认这个文件是一份清单
table-row-too-long = 这一行超过了 { $most } MiB，请确认这个文件是一份清单
table-row-too-many-cells = 这一行的单元格超过了 { $most } 个，请删掉用不到的
table-more-remarks = 另有 { $count } 条关于各行的提示没有显示
table-feed-too-long = 订阅源的条目超过了 { $most } 条，请改用较短的订阅源或站点地图
table-unzips-too-large = 解压后超过了 { $most } MiB。请删掉不需要的工作表，或另存为 CSV
table-bad-sitemap = 这份站点地图的 XML 格式有误（{ $cause }）。请修正它，或者把链接写进一个文本文件
table-bad-feed = 无法读取这个订阅源（{ $cause }）。请修正它，或者把链接写进一个文本文件
table-sitemap-index = 这是站点地图的索引，请提供其中的一份站点地图
table-too-many-sitemaps = 它指向的站点地图达到了 { $most } 份，请提供其中的一份
table-columns-alike = “{ $first }”和“{ $second }”两列含义相同，不知道该用哪一列。请把其中一列改名或删掉

## Rows that cannot be read

table-not-json = 这一行不是 JSON（第 { $column } 个字符处有误）。请每行写一个对象，例如 {"{"}"url": "https://…"{"}"}
table-too-many-keys = 算上这一行，清单里不同的键超过了 { $most } 个，请删掉用不到的
table-open-quote = 这里有一个引号没有闭合，后面的行都被并了进来。请补上或删掉这个引号
table-row-too-wide = 这一行的单元格比表头的 { $width } 列多。如果内容里含有“{ $separator }”，请用英文双引号把它括起来

## What is left out

table-encoding = 已按 { $encoding } 编码读取。如果标题出现乱码，请另存为 UTF-8 编码
table-hidden-tab = 工作表“{ $tab }”是隐藏的，已跳过
table-too-wide = 第 { $most } 列之后的链接没有读取
table-link-above-header = 第 { $row } 行在表头上方，其中的链接没有读取
table-heading = 第 { $row } 行没有链接，已当作小标题跳过
table-commented-out = 第 { $row } 行以 # 或 // 开头，已当作注释跳过

## Lists of posts

list-note = 提示：{ $note }
list-nothing-given = 没有指定文章。请给出链接，或者用 --from 指定清单文件
list-not-a-listing = 只能跳过 search（站内搜索）或 profile（作者主页）
list-no-links = 里面没有文章链接。请每行放一个链接，或者放在表头为“链接”的列里
list-row-without-link = 这一行没有链接，请补上文章地址，或者删掉这一行
list-table-left-out = 里面没有文章链接，已跳过
list-uses-links = 链接取自{ $columns }
list-uses-titles = 标题取自{ $columns }
list-uses-texts = 正文取自{ $columns }
list-uses-times = 发布时间取自{ $columns }
list-uses-accounts = 账号取自{ $columns }
list-no-titles = 没有“标题”列，所以不会核对标题
list-rows-without-title = 第 { $rows } 行没有标题，所以不会核对标题（共 { $count } 行）
list-links-unread = { $column }里的链接不当作文章检查
list-cell-without-link = 第 { $row } 行的{ $column }填的是“{ $text }”，没有链接，已跳过这一格
list-year-assumed = 没写年份的日期按过去的日子处理，最多是一个月以后：{ $days }
list-repeated-link = 与 { $earlier }的链接相同。加入监测时两行合为一条，以后一行的内容为准

## Exports of counts

import-no-source = --source 不能为空，请写明这份数据是从哪里导出的
import-too-large = 文件超过了 { $rows } 行或 { $cells } 个单元格。请缩短导出的时间范围，分几次导入
import-no-counts = 里面没有可导入的数据。请把数据列的表头写成“阅读量”“收藏数”“粉丝数”这样
import-tab-left-out = 里面没有可导入的数据表，已跳过
import-not-a-count = “{ $column }”列的“{ $text }”不是数量。请写成 6000、6,000 或 1.2万 这样，不知道就填 -
import-row-names-no-post = 这一行的数据不知道属于哪篇文章，请补上链接或标题
import-row-without-day = 这一行是单日数据，却没有日期，请补上
import-in-future = { $date } 还没有到，请填写实际读取这些数据的时间
import-conflict = 与 { $other }的对象和时间都相同，数字却不一样。请增加日期列或链接列，或者删掉其中一行。本次没有导入任何数据
import-reads-fall = 阅读量从 { $earlier } 降到了 { $later }，看起来是单日数据。请导出累计数据，或者把表头改成“当日阅读量”。本次没有导入任何数据
import-as-total = { $columns }按累计值导入
import-as-daily = { $columns }按单日数据导入，不当作累计值
import-as-period = { $columns }只统计了 { $from } 至 { $to }，不当作累计值。如果其实是累计值，请把表头写成“累计阅读量”这样
import-as-first-days = { $columns }只统计发布后的前 { $days } 天，发布已满 { $days } 天的文章不当作累计值
import-all-channels = 只取{ $column }为“全部”的行，其余各行是它的明细
import-column-left-out = 没有导入{ $column }：{ $why }
import-days-unknown = 它只统计了一段时间，文件里却没写是哪几天。请导出累计数据（表头写成“累计阅读量”），或者带日期的每日数据
import-names-no-post = 不知道这些数据属于哪篇文章。请增加链接列或标题列；如果是账号的每日数据，请增加日期列
import-days-apart = 这些行不属于某篇文章，日期也不连续。如果每行都是单日数据，请把表头写成“当日阅读量”这样
import-only-rises = 这些行不属于某篇文章，数字又只增不减，更像累计值。如果每行都是单日数据，请把表头写成“当日阅读量”这样
