## Connections

fetch-timed-out = 访问 { $host } 超时，{ $seconds } 秒内没有收到完整的响应
fetch-cannot-connect = { $proxied ->
    [true] 通过代理连不上 { $host }（{ $cause }）
   *[false] 连不上 { $host }（{ $cause }）
}
fetch-broke-off = { $host } 的响应中断了（{ $cause }）
fetch-cause = { $kind ->
    [refused] 连接被拒绝
    [cut] 连接被对方断开
    [offline] 本机没有网络
    [unreachable] 域名解析不了或网络不通
    [expired] 证书已过期
    [another_name] 证书属于别的域名
    [tls] 加密连接没有建立
   *[other] 数据不完整或有误
}
fetch-no-cause = 原因不明
fetch-no-https = 无法启用 HTTPS（{ $cause }）。请检查 SSL_CERT_FILE 和代理的环境变量
fetch-bad-certificate = { $host } 的证书不可信（{ $cause }）
fetch-unknown-issuer = { $host } 的证书不可信：颁发者不明，或网站漏发了中间证书（浏览器可能会自行补上）。可请网站补全证书链，或把颁发者的证书加入 SSL_CERT_FILE
fetch-old-tls = 与 { $host } 协商不出 TLS 版本或加密套件（{ $cause }），它多半只支持 pubverify 不再使用的旧式加密
fetch-old-tls-advice = 如果浏览器能打开，可在无痕窗口保存 HAR 文件，再用 --replay 检查
fetch-private-address = { $host } 是内网或本机地址，已拒绝访问

## Replies

fetch-too-large = 响应超过了 { $mebibytes } MiB 的大小上限
fetch-unknown-encoding = { $host } 使用了 pubverify 无法解压的编码（Content-Encoding: { $encoding }）
fetch-cannot-unpack = { $host } 的响应与它声明的压缩编码（Content-Encoding）不符，无法解压（{ $cause }）
fetch-not-the-web = 链接跳转到了 { $scheme }: 开头的地址，不是网页
fetch-bad-redirect = 网站跳转到了无效的地址
fetch-redirect-loop = 页面循环跳转，会超过 { $limit } 次的上限，网站可能要求必须带 Cookie
fetch-too-many-redirects = 链接的跳转超过了 { $limit } 次的上限

## Pace

fetch-pause-asked = { $host } 返回 HTTP { $status }，要求 { $wait }后再访问（{ $header }）
fetch-host-held = { $host } 要求暂停访问或一直在拦截，{ $left }内不再访问它
fetch-host-resting = { $host } 一直在拦截，{ $left }内不再访问它
fetch-database-away = 数据库暂时不可用，所以没有访问网站

## HAR files

fetch-har-entry = 第 { $number } 条记录
fetch-not-a-har = 这不是 HAR 文件（{ $cause }）。请用 --save-har 保存，或从浏览器的“网络”面板导出
fetch-har-signed-in = 发往 { $host } 的请求带有登录信息（{ $login }），不能代表公众看到的内容。请新开一个无痕窗口重新录制
fetch-har-authorization = Authorization 请求头
fetch-har-cookie = 名为 { $name } 的 Cookie
fetch-har-lacks = HAR 文件里没有 { $url } 的响应
fetch-har-no-reply = 录制的请求没有得到响应
fetch-har-damaged-body = HAR 文件里的响应内容已损坏
fetch-har-no-content = HAR 文件没有保存页面内容，请连同内容重新导出
fetch-har-cut-body = HAR 文件里只有页面的开头，Firefox 默认只保存前 1 MiB。请在 about:config 里把 devtools.netmonitor.responseBodyLimit 设为 0，或换一个浏览器重新录制

## The browser

fetch-no-browser = 没有找到浏览器。请安装 Chromium（Debian 上用 `apt install chromium`）、Chrome 或 Edge，或在 [browser] 下设置 `path`
fetch-no-browser-at = 在 { $path } 没有找到浏览器。请先安装，或更正 [browser] 下的 `path` 或环境变量 PUBVERIFY_BROWSER
fetch-browser-not-started = 浏览器未能启动（{ $cause }）
fetch-browser-gone = 浏览器崩溃或没有响应，下次检查时会重新启动
fetch-browser-failed = 浏览器出错（{ $cause }）
fetch-browser-no-page = 浏览器没有显示出页面
fetch-page-reloads = 页面不停地刷新或跳转
fetch-page-loads-too-much = 页面加载的内容超过了上限
fetch-page-not-settled = 页面在 { $seconds } 秒内没有加载完
