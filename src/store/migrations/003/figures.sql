-- A snapshot of version 3 as gzipped JSON. Its `doc` is empty.
ALTER TABLE snapshots ADD COLUMN packed {bytes};

-- Finds a post's reading nearest to a moment at once, however many of its looks were walled.
CREATE INDEX looks_with_reads ON looks (task, at) WHERE doc NOT LIKE '%"reads":null%';

-- An account's goal from the local day `since` on, as JSON. That is `null` while it has none.
CREATE TABLE goals (account TEXT NOT NULL, since TEXT NOT NULL, doc TEXT NOT NULL, PRIMARY KEY (account, since));
