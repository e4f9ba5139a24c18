-- What the event is about: 'task 5', 'job 3', or its family. Deliveries of one subject go out in order.
ALTER TABLE deliveries ADD COLUMN subject TEXT NOT NULL DEFAULT '';
-- `detail` as a message.
ALTER TABLE deliveries ADD COLUMN message TEXT;
UPDATE deliveries
SET subject = COALESCE((SELECT COALESCE('task ' || task, 'job ' || job) FROM events WHERE id = deliveries.event), '')
WHERE status <> 'delivered';
CREATE INDEX deliveries_by_subject ON deliveries (channel, subject, event) WHERE status = 'waiting';

-- The last event that the channel was offered. It takes the place of `events.routed`.
ALTER TABLE channels ADD COLUMN routed_to BIGINT NOT NULL DEFAULT 0;
-- A hash of where its messages go. Null once its events have been handed to other channels.
ALTER TABLE channels ADD COLUMN fingerprint TEXT;
-- The latest time that its waits were counted from. No pause is longer than a day.
ALTER TABLE channels ADD COLUMN written_at BIGINT NOT NULL DEFAULT 0;
UPDATE channels
SET routed_to = COALESCE((SELECT MAX(id) FROM events WHERE routed = 1), 0), written_at = paused_until - 86400;
DROP INDEX events_unrouted;
