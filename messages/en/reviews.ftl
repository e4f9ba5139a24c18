## The team

team-hook-is-no-agent = only a token can have the role hook; use platform, director, owner, analyst or collector
team-unknown-agent = its agent `{ $name }` is not configured; add an [[agent]] of that name
team-agent-cannot-answer = its agent `{ $name }` has the role { $role }, which cannot answer for an account; name a platform agent
