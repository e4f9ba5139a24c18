server-cannot-listen = cannot listen on { $address }: { $cause }; give another with --listen, like 127.0.0.1:8788
server-stopped = the server stopped: { $cause }
server-database-away = the database is away or full, and nothing was stored; try again, or see the server's log
server-internal-fault = a fault on the server kept this from working; its log says which, and `pubverify doctor` may find the cause
server-no-route = there is nothing here; /openapi.json lists the routes
server-no-token = the token is missing, wrong or revoked; send one from `pubverify token create` as a Bearer token
server-body-too-large = the body is over { $mebibytes } MiB; send less
server-body-too-slow = the body did not arrive in time
server-cross-site = this request comes from another site's page
server-too-many-requests = too many requests; slow down
server-the-body = the body

## Arguments of the API and MCP

arguments-not-an-object = give one JSON object
arguments-unknown = `{ $name }` is not an argument here; use { $known }
arguments-wrong-limit = limit: give a number from 1 to 1000
mcp-no-client = no MCP client spoke ({ $cause }); put this command in a client's configuration
mcp-broke-off = the MCP session broke off: { $cause }

## run and serve

serve-no-channel = warning: no [[channel]] is configured, so nobody will be told of anything
serve-plain-http = warning: other machines can reach this address, and it speaks plain HTTP; put a proxy with TLS in front
serve-looks-made = Made { $count } { $count ->
    [one] look
   *[other] looks
}.
serve-address = Serving on { $url }; stop with Ctrl-C
serve-how-to-sign-in = For a link that signs you in, run: { $command }
serve-sign-in = Sign in as the owner with this link, which is shown only once: { $link }

## Tokens

token-wrong-role = { $agent } is configured with the role { $role }; give --role { $role }
token-no-agent = --agent is empty; give a name
token-unknown-agent = warning: no [[agent]] is named { $agent }, so it answers for no account
token-shown-once = This token is not shown again.
token-revoked = Revoked token { $id }.
token-not-found = there is no such token; `pubverify token list` shows their ids
token-no-randomness = the system gives no random numbers: { $cause }
token-made-for = for { $agent } as { $role }
token-column-id = ID
token-column-agent = AGENT
token-column-role = ROLE
token-column-created = CREATED
token-column-revoked = REVOKED
