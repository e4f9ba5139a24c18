## Connections

fetch-timed-out = { $host } timed out: no whole reply within the limit of { $seconds } s
fetch-cannot-connect = { $proxied ->
    [true] cannot connect to { $host } through the proxy ({ $cause })
   *[false] cannot connect to { $host } ({ $cause })
}
fetch-broke-off = the reply from { $host } broke off ({ $cause })
fetch-cause = { $words }
fetch-no-cause = no cause given
fetch-no-https = HTTPS cannot be set up: { $cause }; check SSL_CERT_FILE and the proxy variables
fetch-bad-certificate = { $host } has a certificate that cannot be trusted ({ $cause })
fetch-unknown-issuer = { $host } has a certificate that cannot be trusted: its issuer is unknown, or the site leaves out an intermediate certificate, which browsers may fetch by themselves; ask the site to send its whole chain, or add the issuer to SSL_CERT_FILE
fetch-old-tls = { $host } agreed on no TLS version or cipher ({ $cause }), so it probably has only old ones, which pubverify does not use
fetch-old-tls-advice = if your browser opens it, save a HAR from a private window and give it to --replay
fetch-private-address = refused to go on to { $host }, which is a private or loopback address

## Replies

fetch-too-large = the reply is past the size limit of { $mebibytes } MiB
fetch-unknown-encoding = { $host } sent the page in an encoding that pubverify cannot unpack (Content-Encoding: { $encoding })
fetch-cannot-unpack = the reply from { $host } is not in the encoding that its Content-Encoding names ({ $cause })
fetch-not-the-web = the link leads to a { $scheme }: address, not to a web page
fetch-bad-redirect = the site redirects to something that is no address
fetch-redirect-loop = a redirect loop, which would pass the limit of { $limit } redirects; the site may insist on cookies
fetch-too-many-redirects = the link is past the limit of { $limit } redirects

## Pace

fetch-pause-asked = { $host } answered HTTP { $status } and asked for a pause of { $wait } ({ $header })
fetch-host-held = { $host } asked for a pause (Retry-After), or keeps walling, so it is left alone for { $left }
fetch-host-resting = { $host } keeps answering with a wall, so it is left alone for { $left }
fetch-database-away = the database is away, so the site was not asked

## HAR files

fetch-har-entry = entry { $number }
fetch-not-a-har = this is not a HAR file ({ $cause }); save one with --save-har, or from the browser's Network panel
fetch-har-signed-in = its request to { $host } carries a login ({ $login }), so it does not show what the public sees; record it again in a new private window
fetch-har-authorization = an Authorization header
fetch-har-cookie = the cookie { $name }
fetch-har-lacks = the HAR holds no reply for { $url }
fetch-har-no-reply = the recorded request got no reply
fetch-har-damaged-body = the HAR holds a damaged body
fetch-har-no-content = the HAR was saved without this page's content; save it again, with content
fetch-har-cut-body = the HAR holds only the start of this page, as Firefox cuts one at 1 MiB; set devtools.netmonitor.responseBodyLimit to 0 in about:config, or use another browser

## The browser

fetch-no-browser = no browser was found; install Chromium (on Debian: `apt install chromium`), Chrome or Edge, or set `path` under [browser]
fetch-no-browser-at = there is no browser at { $path }; install one, or correct `path` under [browser] or PUBVERIFY_BROWSER
fetch-browser-not-started = the browser did not start: { $cause }
fetch-browser-gone = the browser crashed or hung; the next look starts a new one
fetch-browser-failed = the browser failed: { $cause }
fetch-browser-no-page = the browser showed no page
fetch-page-reloads = the page reloads or redirects without end
fetch-page-loads-too-much = the page is past the limit on what it may load
fetch-page-not-settled = the page did not settle within the limit of { $seconds } s
