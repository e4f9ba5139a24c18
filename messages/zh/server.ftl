server-cannot-listen = 无法在 { $address } 上监听（{ $cause }）。请用 --listen 换一个地址，例如 127.0.0.1:8788
server-stopped = 服务意外停止：{ $cause }
server-database-away = 数据库连不上或已写满，这次没有保存任何内容。请稍后重试，或查看服务日志
server-internal-fault = 服务端出了问题，操作没有完成。详情见服务日志，也可以运行 `pubverify doctor` 查找原因
server-no-route = 这个地址不存在，全部接口见 /openapi.json
server-no-token = 令牌缺失、不正确或已撤销。请用 `pubverify token create` 创建一个，作为 Bearer 令牌发送
server-body-too-large = 提交的内容超过 { $mebibytes } MiB，请分批提交
server-body-too-slow = 提交的内容没能及时送达，请重试
server-cross-site = 这个请求来自其他网站的页面
server-too-many-requests = 请求过于频繁，请稍后再试
server-the-body = 请求内容

## Arguments of the API and MCP

arguments-not-an-object = 请提供一个 JSON 对象
arguments-unknown = 这里没有“{ $name }”这个参数，可用的有：{ $known }
arguments-wrong-limit = limit 应当是 1 到 1000 之间的数字
mcp-no-client = 没有收到 MCP 客户端的消息（{ $cause }）。这条命令应当写在客户端的配置里，由客户端启动
mcp-broke-off = MCP 会话中断：{ $cause }

## run and serve

serve-no-channel = 注意：还没有配置 [[channel]]，出了问题不会通知任何人
serve-plain-http = 注意：其他机器也能访问这个地址，而它使用未加密的 HTTP。请在前面加一层带 TLS 的反向代理
serve-looks-made = 本次检查了 { $count } 次。
serve-address = 服务已启动：{ $url } （按 Ctrl-C 停止）
serve-how-to-sign-in = 需要登录链接时，请运行：{ $command }
serve-sign-in = 用这个链接以负责人身份登录（只显示这一次）：{ $link }

## Tokens

token-wrong-role = { $agent } 在配置里的角色是 { $role }，请改用 --role { $role }
token-no-agent = --agent 不能为空，请填写名称
token-unknown-agent = 注意：配置里没有名为“{ $agent }”的 [[agent]]，它不负责任何账号
token-shown-once = 令牌只显示这一次，请妥善保存。
token-revoked = 已撤销令牌 { $id }。
token-not-found = 没有这个令牌，可以用 `pubverify token list` 查看编号
token-no-randomness = 系统无法提供随机数：{ $cause }
token-made-for = 发给 { $agent }，角色为 { $role }
token-column-id = 编号
token-column-agent = 智能体
token-column-role = 角色
token-column-created = 创建时间
token-column-revoked = 撤销时间
