-- The ledger of the owner's data. `sha256` is of what its rows say. An undone import keeps its number and has no rows.
CREATE TABLE imports (
    id {id},
    account TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    imported_at BIGINT NOT NULL,
    undone_at BIGINT,
    doc TEXT NOT NULL
);
CREATE INDEX imports_by_account ON imports (account, id);
CREATE INDEX imports_by_content ON imports (sha256);

-- Null for followers that were read from a profile. The program fills it in for earlier imports.
ALTER TABLE readings ADD COLUMN import_id BIGINT;
CREATE INDEX readings_by_import ON readings (import_id) WHERE import_id IS NOT NULL;
-- The key of the post that the row names. With no task, that is a post that nobody watches. With neither, the row is
-- the account's own.
ALTER TABLE readings ADD COLUMN post TEXT;
DROP INDEX readings_by_account;
CREATE INDEX readings_by_account ON readings (account, post, at) WHERE task IS NULL;
