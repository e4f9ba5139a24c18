-- The platforms on which a job expects a post, each between commas, so that their agents can list it.
ALTER TABLE jobs ADD COLUMN expects TEXT NOT NULL DEFAULT '';

-- When to see whether a review is still undecided. Null once that is done.
ALTER TABLE reviews ADD COLUMN remind_at BIGINT;
UPDATE reviews SET remind_at = 0 WHERE status IN ('pending', 'escalated');
CREATE INDEX reviews_to_remind_of ON reviews (remind_at) WHERE remind_at IS NOT NULL;

-- For a chat: 1 for good news that waits for the rest of its article's, 2 for a known wall, which is only counted.
ALTER TABLE deliveries ADD COLUMN deferred BIGINT NOT NULL DEFAULT 0;
CREATE INDEX deliveries_deferred ON deliveries (channel, at) WHERE status = 'waiting' AND deferred > 0;
