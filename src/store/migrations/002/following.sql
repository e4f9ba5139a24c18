-- 1 for a task that was added by its title and has no link yet.
ALTER TABLE tasks ADD COLUMN awaiting BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tasks_awaiting ON tasks (account) WHERE awaiting = 1;

-- The pages that a followed list has shown with no publication time, so that a new one can be told.
CREATE TABLE undated_pages (list TEXT NOT NULL, post TEXT NOT NULL, PRIMARY KEY (list, post));
