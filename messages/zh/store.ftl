## `pubverify db`

store-copied = 已将 { $tasks } 项监测（共 { $rows } 行数据）从 { $from } 复制到 { $to }。
store-copy-note = 提示：源数据库没有改动，但此后写入的内容不会同步到副本。请停止它的调度进程，并把 --db 或 PUBVERIFY_DB 改为副本。
store-backed-up = 已备份到 { $file }。这是一个完整的数据库，可用 --db 直接打开。
store-backup-exists = { $file } 已存在。请换一个文件名，或加上 --force 覆盖它
