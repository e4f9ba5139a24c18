-- Times are Unix seconds. {id} and {bytes} stand for each database's own types.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- `doc` is the whole task as JSON. The other columns repeat what queries filter on.
CREATE TABLE tasks (
    id {id},
    platform TEXT NOT NULL,
    host TEXT NOT NULL,
    account TEXT,
    added_by TEXT,
    article TEXT,
    job BIGINT,
    status TEXT NOT NULL,
    held BIGINT NOT NULL,
    published_at BIGINT NOT NULL,
    confirmed_at BIGINT,
    -- 0 for pending tasks, which go first when a host's pace cannot keep up.
    urgency BIGINT NOT NULL,
    -- The next look or, under a lease, the lease's end: a dead runner's task simply falls due again.
    due_at BIGINT,
    lease TEXT,
    merged_into BIGINT,
    merged_at BIGINT,
    doc TEXT NOT NULL
);
CREATE INDEX tasks_due ON tasks (due_at, host) WHERE due_at IS NOT NULL;
CREATE INDEX tasks_due_by_host ON tasks (host, urgency, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tasks_by_status ON tasks (status, id);
CREATE INDEX tasks_held ON tasks (id) WHERE held = 1;
CREATE INDEX tasks_as_controls ON tasks (host, confirmed_at) WHERE status = 'verified';
CREATE INDEX tasks_by_account ON tasks (account, id) WHERE account IS NOT NULL;
CREATE INDEX tasks_by_article ON tasks (article, id) WHERE article IS NOT NULL;
CREATE INDEX tasks_by_job ON tasks (job) WHERE job IS NOT NULL;

CREATE TABLE task_keys (post TEXT PRIMARY KEY, task BIGINT NOT NULL);

CREATE TABLE labels (task BIGINT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (task, name));
CREATE INDEX labels_by_value ON labels (name, value, task);

CREATE TABLE looks (id {id}, task BIGINT NOT NULL, at BIGINT NOT NULL, changed BIGINT NOT NULL, doc TEXT NOT NULL);
CREATE INDEX looks_by_task ON looks (task, at);

CREATE TABLE changes (id {id}, task BIGINT NOT NULL, at BIGINT NOT NULL, status TEXT NOT NULL, reason TEXT NOT NULL);
CREATE INDEX changes_by_task ON changes (task, id);

-- The responses behind a status change: a HAR, gzipped.
CREATE TABLE evidence (id {id}, task BIGINT NOT NULL, at BIGINT NOT NULL, har {bytes} NOT NULL);
CREATE INDEX evidence_by_task ON evidence (task, id);
CREATE INDEX evidence_by_age ON evidence (at);

CREATE TABLE hosts (name TEXT PRIMARY KEY, rest_until BIGINT, doc TEXT NOT NULL);
CREATE INDEX hosts_resting ON hosts (rest_until) WHERE rest_until IS NOT NULL;

-- When a host may next be asked, in milliseconds of real time.
CREATE TABLE paces (host TEXT PRIMARY KEY, next_turn BIGINT NOT NULL);

CREATE TABLE events (id {id}, name TEXT NOT NULL UNIQUE, task BIGINT, job BIGINT, routed BIGINT NOT NULL, doc TEXT NOT NULL);
CREATE INDEX events_unrouted ON events (id) WHERE routed = 0;
CREATE INDEX events_by_task ON events (task) WHERE task IS NOT NULL;
CREATE INDEX events_by_job ON events (job) WHERE job IS NOT NULL;

CREATE TABLE deliveries (
    event BIGINT NOT NULL,
    channel TEXT NOT NULL,
    -- waiting, delivered or parked
    status TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    -- When it is due or, once it is not waiting, when it was last tried.
    at BIGINT NOT NULL,
    -- The first event of the message that carries it, fixed before the first try.
    batch BIGINT,
    -- The receipt, or the last error.
    detail TEXT,
    -- Of the event's post, or empty.
    host TEXT NOT NULL,
    PRIMARY KEY (event, channel)
);
CREATE INDEX deliveries_waiting ON deliveries (channel, event) WHERE status = 'waiting';
CREATE INDEX deliveries_by_host ON deliveries (channel, host, event) WHERE status = 'waiting';
CREATE INDEX deliveries_undelivered ON deliveries (event) WHERE status <> 'delivered';
CREATE INDEX deliveries_failed ON deliveries (event) WHERE status <> 'delivered' AND detail IS NOT NULL;

CREATE TABLE channels (
    name TEXT PRIMARY KEY,
    paused_until BIGINT NOT NULL DEFAULT 0,
    lease TEXT,
    lease_until BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    closed_because TEXT,
    last_host TEXT NOT NULL DEFAULT ''
);

-- Imported counts, and followers read from a profile. Never updated: a correction is a later row.
CREATE TABLE readings (id {id}, account TEXT NOT NULL, task BIGINT, at BIGINT NOT NULL, doc TEXT NOT NULL);
CREATE INDEX readings_by_task ON readings (task, at) WHERE task IS NOT NULL;
CREATE INDEX readings_by_account ON readings (account, at) WHERE task IS NULL;

CREATE TABLE snapshots (id {id}, sha256 TEXT NOT NULL UNIQUE, account TEXT NOT NULL, at BIGINT NOT NULL, doc TEXT NOT NULL);
CREATE INDEX snapshots_by_account ON snapshots (account, id);

-- `wake_at` is when the watchdog next has something to do. `origin` is an agent runtime's own id.
CREATE TABLE jobs (id {id}, agent TEXT NOT NULL, status TEXT NOT NULL, due_at BIGINT NOT NULL, wake_at BIGINT, origin TEXT UNIQUE, doc TEXT NOT NULL);
CREATE INDEX jobs_waking ON jobs (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX jobs_by_status ON jobs (status, id);

CREATE TABLE reviews (id {id}, agent TEXT NOT NULL, status TEXT NOT NULL, sha256 TEXT NOT NULL UNIQUE, doc TEXT NOT NULL);
CREATE INDEX reviews_by_status ON reviews (status, id);

CREATE TABLE audit (id {id}, doc TEXT NOT NULL);

CREATE TABLE tokens (id {id}, sha256 TEXT NOT NULL UNIQUE, doc TEXT NOT NULL);

-- Kept up with every change of a task, so that counting them costs the same at any size.
CREATE TABLE task_counts (status TEXT PRIMARY KEY, tasks BIGINT NOT NULL);
