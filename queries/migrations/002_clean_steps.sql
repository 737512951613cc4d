-- A step's text and arguments, where assembly made them differ from its event's.
ALTER TABLE stored_steps ADD COLUMN clean_text VARCHAR USING COMPRESSION zstd;
ALTER TABLE stored_steps ADD COLUMN clean_arguments VARCHAR USING COMPRESSION zstd;
