-- These repeat what a task's document says, and are filled in by the program after the migration.
ALTER TABLE tasks ADD COLUMN search TEXT;
ALTER TABLE tasks ADD COLUMN concern TEXT;
ALTER TABLE tasks ADD COLUMN concern_since BIGINT;
CREATE INDEX tasks_of_concern ON tasks (concern, concern_since, id) WHERE concern IS NOT NULL;

-- `name=value`, without case or width.
ALTER TABLE labels ADD COLUMN folded TEXT;
DROP INDEX labels_by_value;
CREATE INDEX labels_by_folded ON labels (folded, task);

-- Screenshots, and the owner's own pictures. `kept_from` is put off for as long as the task is watched.
CREATE TABLE pictures (
    id {id},
    task BIGINT NOT NULL,
    kept_from BIGINT NOT NULL,
    doc TEXT NOT NULL,
    content {bytes} NOT NULL
);
CREATE INDEX pictures_by_task ON pictures (task, id);
CREATE INDEX pictures_by_age ON pictures (kept_from);
