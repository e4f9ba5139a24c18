sheet-verdict = 结论
sheet-reason = 原因
sheet-not-checked = 未检查
sheet-overwrites-list = --output 与清单是同一个文件，会把清单覆盖掉，请换一个文件名
sheet-unknown-ending = 文件名必须以 .csv、.xlsx 或 .jsonl 结尾
sheet-no-workbook = 无法生成工作簿（{ $cause }），请改为输出 .csv 文件
