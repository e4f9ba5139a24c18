## `pubverify db`

store-copied = 已将 { $tasks } 项监测（共 { $rows } 行数据）从 { $from } 复制到 { $to }。
store-copy-note = 提示：源数据库没有改动，但此后写入的内容不会同步到副本。请停止它的调度进程，并把 --db 或 PUBVERIFY_DB 改为副本。
store-backed-up = 已备份到 { $file }。这是一个完整的数据库，可用 --db 直接打开。
store-backup-exists = { $file } 已存在。请换一个文件名，或加上 --force 覆盖它
store-backup-of-postgres = 这个数据库在 PostgreSQL 上。请用 pg_dump 备份，或用 `pubverify db copy 文件名` 复制成 SQLite 文件
store-backup-onto-itself = { $file } 就是数据库本身，请换一个文件名
store-backup-in-use = { $file } 是一个正在使用的数据库，请换一个文件名
store-copy-onto-itself = 来源和目标都是 { $location }，请用 --db 指定来源
store-missing = 找不到数据库 { $path }，请用 --db 指定它的位置
store-not-empty = 它的 { $table } 表里已有数据，因此未作任何改动。请复制到一个空数据库

## Its address

store-place = 数据库 { $location }
store-no-home = 找不到用户目录，数据库无处存放。请用 --db 指定一个路径
store-unknown-address = 不支持这种地址。请填写文件路径，或 postgres://用户名:密码@主机/数据库名
store-not-a-url = 这像是 PostgreSQL 的连接参数，但不是 URL。请填写文件路径，或 postgres://用户名:密码@主机/数据库名
store-url-unreadable = 无法解析这个 URL。格式应为 postgres://用户名:密码@主机:5432/数据库名，密码中的 @ : / ? % & 要分别写成 %40 %3A %2F %3F %25 %26
store-url-ambiguous = 这个 URL 有歧义。格式应为 postgres://用户名:密码@主机:5432/数据库名，密码中的 @ : / ? % & 要分别写成 %40 %3A %2F %3F %25 %26
store-url-option = 不支持 URL 中的参数 { $name }，或不支持它的取值。请改正或删去
store-sslmode = sslmode 只能是 disable、prefer、require、verify-ca 或 verify-full
store-authority-unreadable = 无法读取 sslrootcert 指定的 { $path }（{ $cause }）。请指定一个 PEM 格式的证书文件
store-no-authority = 没有找到任何 CA 证书。请用 sslrootcert 指定一个 PEM 格式的证书文件
store-tls-setup = 无法启用 TLS（{ $cause }）

## Either database

store-disk-full = 磁盘已满或出现故障（{ $cause }）。这次改动没有保存，此前的数据完好无损。请腾出空间后重试
store-damaged-record = 有一条记录已损坏（{ $cause }），请从备份恢复数据库
store-panicked = pubverify 在处理过程中出错，这次改动没有保存。这是程序的缺陷，请向我们反馈

## SQLite

store-locked = 它一直被另一个进程锁着
store-not-a-database = 这个文件不是数据库，请用 --db 换一个路径
store-corrupt = 文件已损坏（{ $cause }），请从备份恢复
store-not-writable = 无法写入（{ $cause }），请检查这个文件及其所在文件夹的写权限
store-no-folder = 无法创建它所在的文件夹（{ $cause }），请用 --db 换一个路径
store-foreign-file = 这是其他程序的数据库，未作任何改动。请用 --db 换一个路径

## PostgreSQL. `said` is the server's own text.

store-login-refused = 登录被拒绝（{ $said }），请检查用户名、密码和服务器的 pg_hba.conf
store-no-such-database = 数据库不存在（{ $said }），请核对名称，或先用 `createdb` 创建
store-not-granted = 权限不足（{ $said }），请让该用户成为这个数据库或其中 pubverify 模式的所有者
store-untrusted = 加密连接失败（{ $cause }），请核对主机名，并用 sslrootcert=文件名 指定 CA 证书
store-unreachable = 连接不上（{ $cause }），请确认 PostgreSQL 正在运行
store-not-connected = 连接失败（{ $cause }），请检查 URL 中的密码和 sslmode
store-no-answer = 没有响应，请检查主机和端口
store-foreign-schema = 它的 pubverify 模式里有其他程序的表，未作任何改动。请换一个数据库
