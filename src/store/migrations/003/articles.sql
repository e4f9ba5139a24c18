-- The program fills this table and the new columns in after the migration.
CREATE TABLE articles (
    id {id},
    title TEXT,
    -- The title, spelled as titles are compared.
    title_key TEXT,
    -- When its first copy was sent or, until then, when its job began.
    dated_at BIGINT NOT NULL,
    is_sent BIGINT NOT NULL,
    is_fresh BIGINT NOT NULL,
    told_verified BIGINT,
    -- When the watchdog next looks whether it has settled.
    wake_at BIGINT
);
CREATE INDEX articles_by_title ON articles (title_key, dated_at) WHERE title_key IS NOT NULL;
CREATE INDEX articles_waking ON articles (wake_at) WHERE wake_at IS NOT NULL;

DROP INDEX tasks_by_article;
ALTER TABLE tasks RENAME COLUMN article TO title_key;
ALTER TABLE tasks ADD COLUMN article BIGINT;
CREATE INDEX tasks_by_title ON tasks (title_key, id) WHERE title_key IS NOT NULL;
CREATE INDEX tasks_by_article ON tasks (article, platform, host) WHERE article IS NOT NULL;

-- For a post on its account's own list or export: the author that it shows, as JSON.
ALTER TABLE tasks ADD COLUMN listed_author TEXT;
CREATE INDEX tasks_listed_authors ON tasks (account, listed_author) WHERE listed_author IS NOT NULL;

ALTER TABLE jobs ADD COLUMN article BIGINT;
CREATE INDEX jobs_by_article ON jobs (article) WHERE article IS NOT NULL;

-- So that posts which are verified only by earlier looks are counted apart at any size.
CREATE INDEX tasks_held_by_status ON tasks (status) WHERE held = 1;
CREATE INDEX tasks_unwatched_by_status ON tasks (status) WHERE due_at IS NULL;
-- A search now finds labels' values, and a wall is a doubt and no trouble. The program fills these in again.
UPDATE tasks SET search = NULL WHERE status = 'unknown' OR id IN (SELECT task FROM labels);
