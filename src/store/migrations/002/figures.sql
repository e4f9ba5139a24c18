-- What a task's account, title, publication time and so on were until a change at `at`.
CREATE TABLE filings (id {id}, task BIGINT NOT NULL, at BIGINT NOT NULL, account TEXT, doc TEXT NOT NULL);
CREATE INDEX filings_by_task ON filings (task, id);
CREATE INDEX filings_by_account ON filings (account, at) WHERE account IS NOT NULL;

-- The task that a row was made for, once a merge has moved it to another.
ALTER TABLE looks ADD COLUMN merged_from BIGINT;
ALTER TABLE readings ADD COLUMN merged_from BIGINT;
CREATE INDEX looks_merged ON looks (merged_from, at) WHERE merged_from IS NOT NULL;
CREATE INDEX readings_merged ON readings (merged_from, at) WHERE merged_from IS NOT NULL;
