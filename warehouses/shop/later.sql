-- A migration that ran after the catalog was written.
ALTER TABLE tickets RENAME COLUMN rating TO satisfaction_rating;
