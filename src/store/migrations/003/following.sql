-- What a followed list has shown. `post` is one of the hashes by which an entry is known again, and `task` is null
-- for an entry that was passed over. `undecided` is 1 while its page has yet to tell how old it is.
ALTER TABLE undated_pages RENAME TO listed_posts;
ALTER TABLE listed_posts ADD COLUMN seen_at BIGINT;
ALTER TABLE listed_posts ADD COLUMN task BIGINT;
ALTER TABLE listed_posts ADD COLUMN undecided BIGINT NOT NULL DEFAULT 0;
