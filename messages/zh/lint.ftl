## A gate's answer

gate-pass = 校验通过
gate-input-twice = 名称或编号重复了
gate-input-backwards = 时间先后不对
gate-failure = { $message }（{ $rule }）
gate-failure-on-line = 第 { $line } 行：{ $message }（{ $rule }）

## Reports that cannot be checked

lint-empty-report = 报告是空的，请提供需要校验的文字
lint-report-too-long = 报告超过 { $limit } KiB，请分成几份再校验
lint-sentence-too-long = “{ $words }”这句话太长，无法校验，请拆成几句
lint-broke = pubverify 在处理这段文字时出错了，请附上原文向我们反馈

## Numbers

lint-in-words = “{ $words }”：{ $cause }
lint-figure-is = { $path } 是 { $value }
lint-figure-unknown = { $path } 尚未确认
lint-no-such-number = 快照里没有 { $value } 这个数
lint-wrong-number = 快照里没有 { $value } 这个数，{ $fact }
lint-no-such-name = { $value } 是 { $path } 的值，快照里没有这里所说的指标
lint-wrong-name = { $value } 是 { $path } 的值，而 { $fact }
lint-wrong-way = 涨跌说反了，{ $fact }
lint-not-confirmed = { $path } 尚未确认，不能给出数字
lint-not-zero = 快照没有显示这项数据是 0。没有记录的数据只能算未知
lint-only-imported = { $path } 只有导入的数据为证，请注明“未确认”，或者不写
lint-typed = { $value } 是手写的数字。请改为引用快照里的指标，或者删去
lint-typed-cite = { $value } 是手写的数字，请改写成 { $citation }

## Period and scope

lint-wrong-period = 快照统计的是 { $days } 天的数据，与这里所说的时间不符
lint-running-total = { $path } 是累计值，不是这段时间新增的，请写明“累计”
lint-not-a-total = { $path } 是本期新增的阅读，不是累计值，请写明统计时段
lint-no-traffic = 流量指本期新增的阅读，涨跌要与上期相比。第 1 版快照只有累计值，而累计值只增不减。请改用 pubverify report --json 给出的 period.reads_change_pct
lint-account = { $name }（{ $platform }）
lint-out-of-scope = 快照里没有这里所说的平台或账号的这项数据，它只包含 { $accounts }
lint-of-another = { $own }，而 { $fact }。请写明这是谁的数据

## Claims

lint-contradicted = 快照不支持这个说法，{ $fact }
lint-unclear = { $path } 是 unclear，不能说阅读上涨、下降或持平。请引用指标，并写明看不出涨跌
lint-no-earlier-figure = 快照里没有这项指标的往期数据，看不出变化
lint-wrong-order = 快照不支持这个说法，请对照：{ $left }；{ $right }
lint-no-ranking = 快照里没有可以据此排名的数据
lint-publication = 本期共提交 { $all } 篇，已确认 { $verified } 篇，未通过或已消失 { $failed } 篇
lint-no-publishing = 快照没有记录本期发布了哪些文章、结果如何
lint-claimed-action = “{ $words }”声称已经采取了行动，而报告只能解释数据、提出建议
lint-no-benchmark = “{ $words }”做了对比，但快照里没有任何基准（inputs.benchmarks）
lint-other-benchmark = “{ $words }”所对比的基准不在快照里，现有的基准是：{ $held }

## Citations

citation-unknown = 快照里没有 { $citation } 这项指标，可以用 pubverify kpi paths 查看能引用哪些
citation-not-confirmed = { $citation } 尚未确认，不能引用，请直接写明这项数据未知
citation-not-closed = 引用缺少右侧的双花括号，正确的写法如 { "{{followers.gap}}" }
citation = { $name } { $value }（{ $notes }）
citation-about = 约 { $value }
citation-at-least = 至少 { $value }
citation-no-such-account = 快照里没有账号 { $account }，只有 { $known }
citation-no-such-page = 没有路径为 { $path } 的引用，请填上一页给出的 next
citation-ratio = { $value } 倍
citation-minutes = { $value } 分钟
citation-title = 《{ $title }》
citation-post = 文章 { $id }
citation-account = 账号 { $account }
citation-accounts = { $count } 个账号合计
citation-agent = 智能体 { $agent }
citation-from-to = { $from } 至 { $to }
citation-as-of = 截至 { $day }
citation-at-start = { $from } 零点
citation-days-before = { $from } 之前的 { $days } 天
citation-in-days = 近 { $days } 天
citation-in-days-before = 此前的 { $days } 天
citation-first-hours = 从发布时算起
citation-days-ago = { $days } 天前
citation-column-path = 引用写法
citation-column-text = 显示为
