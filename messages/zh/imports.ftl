## How a table was read

import-as-readers = { $column }是人数，每人只算一次，这里用它代替阅读量，实际阅读次数会更多
import-as-posting-day = { $column }按发布日期处理。如果它是统计数据的日期，请把表头写成“统计日期”
import-not-published = 有 { $count } 行的文章还在审核或没有公开，已跳过
import-time-left-out = 无法识别的发布时间没有导入，例如 { $cause }
import-row-unread = 第 { $row } 行：{ $cause }
import-of-readers = 阅读为人数

## What an import did

import-preview = 这是预览，还没有保存。将导入 { $imported } 条数据；{ $unchanged } 条此前已导入，{ $unplaced } 条无法导入；将新增 { $added } 项监测。
import-unwatched = 其中 { $unwatched } 篇文章没有在监测，它们的数据会计入账号。
import-unlisted = 有 { $unlisted } 篇监测中的文章不在后台列表里了。
import-corrects = 它会取代这个文件的上一次导入。
import-also-elsewhere = 同样的数据也导入过账号 { $other }（导入记录 { $id }）。如果那次导错了，请撤销
import-how-to-undo = 如需撤销：pubverify counts undo { $id }
import-undone = 已撤销导入记录 { $id }，从账号 { $account } 移除了 { $rows } 条数据。
import-undone-tasks = 它添加的 { $count } 项监测已取消。
import-not-found = 没有导入记录 { $id }，或者它已被撤销
import-see-list = 可以用 `pubverify counts list` 查看
import-column = { $name ->
    [id] 编号
    [account] 账号
    [source] 来源
    [at] 数据时间
    [rows] 条数
   *[file] 文件
}

## An export that does not fit

import-misfit = 这不像是账号 { $account } 的数据，没有导入：{ $reason }
import-misfit-force = 如果确认无误，账号主人可以加上 --force 导入
import-misfit-account = 里面的链接属于账号 { $other }
import-misfit-layout = 这是 { $platform } 后台的表格格式，而这个账号在 { $own }
import-misfit-links = 里面的链接在 { $platform }，而这个账号在 { $own }
import-misfit-reads = 表里的阅读量是 { $exported }，而这些文章的页面显示 { $shown }
import-misfit-reads-fall = 表里的阅读量是 { $now }，而这些文章之前导入时已有 { $earlier }。较早导出的文件请注明导出时间；如果是之前导错了，请先撤销那一次
import-misfit-followers = 表里的粉丝数是 { $exported }，而账号的页面显示 { $shown }
import-misfit-followers-fall = 表里的粉丝数是 { $exported }，而之前导入的是 { $earlier }

## The owner's list

import-post-unlisted = 后台列表里没有它了，更早和更晚的文章都还在。请看看是不是被下架了
import-history-relisted = 后台列表里又有它了
import-history-withdrawn = 没有列出它的那次导入已撤销
import-history-taken-back = 导入记录 { $id } 已撤销，它随之移出了账号
import-reminder = { $account }：{ $date } 之后没有再导入数据。请从后台导出本周的数据并导入
import-reminder-never = { $account }：阅读量只有后台才有。请从后台导出并导入

## Collectors

collect-down = 账号 { $account } 的数据已有 { $span }没能自动采集（`{ $key }`）：{ $cause }
collect-recovered = 账号 { $account } 的数据已恢复自动采集
collect-no-program = `collect` 里没有写程序。请写成 ["opencli", "toutiao", "articles", "-f", "json"] 这样
collect-cannot-run = 无法运行（{ $cause }），请填写它的完整路径
collect-too-slow = 运行超过 { $limit }，已被终止。如果它需要更久，请设置 `collect_timeout`
collect-too-much = 输出超过 { $most } MiB，已被终止
collect-failed = 运行失败（{ $status }）
collect-api-only-zhihu = `api_secret_env` 只适用于知乎账号。请删掉它，或改用 `collect`
collect-secret-not-a-name = `api_secret_env` 要填环境变量的名字，如 ZHIHU_SECRET，不要填密钥本身
collect-secret-unset = 没有设置环境变量 { $name }。请在启动后台任务的环境里把它设为知乎的 Access Secret
zhihu-api = 知乎开放接口
zhihu-api-unauthorised = 知乎开放接口不接受这个密钥。请到 developer.zhihu.com/profile 重新生成，并确认本机时间准确
zhihu-api-risk-control = 请求被知乎风控拒绝
zhihu-api-limited = 知乎开放接口提示请求过于频繁
zhihu-api-quota-spent = 知乎开放接口今天的额度已用完
zhihu-api-code = 知乎开放接口返回错误 { $code }
zhihu-api-status = 知乎开放接口返回 HTTP { $status }
zhihu-api-no-posts = 知乎开放接口没有列出任何内容
zhihu-api-unreadable = 知乎开放接口的回复与它的文档不符

## The dashboard

import-page-any-account = 按文件内容判断
import-page-offer = 这个文件像是账号 { $account } 的，已在下面替你选好。
import-page-force = 即使不像这个账号的数据，也要导入
import-page-preview = 预览
import-page-earlier = 导入记录
import-page-rows = { $rows } 条数据
import-page-undo = 撤销
import-page-confirm-undo = 确认移除这些数据
