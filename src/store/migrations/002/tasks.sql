-- A history line as a message, beside its English, and who made the change. A look's line has no actor.
ALTER TABLE changes ADD COLUMN message TEXT;
ALTER TABLE changes ADD COLUMN actor TEXT;

-- Records that were set aside, each as it was found. The owner is told when a row is first written.
CREATE TABLE damaged (
    id {id},
    kind TEXT NOT NULL,
    record BIGINT NOT NULL,
    sha256 TEXT NOT NULL,
    at BIGINT NOT NULL,
    content {bytes} NOT NULL,
    UNIQUE (kind, record, sha256)
);

-- Every account that has been configured, which tells a renamed one from a name that is only a label.
CREATE TABLE known_accounts (name TEXT PRIMARY KEY);
INSERT INTO known_accounts (name) SELECT account FROM readings UNION SELECT account FROM snapshots;
CREATE INDEX tasks_idle ON tasks (account) WHERE due_at IS NULL AND account IS NOT NULL;
