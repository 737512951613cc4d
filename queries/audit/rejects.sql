-- What could not be read has no time, so all of it is listed.
SELECT source_path, source_line, reason FROM rejects ORDER BY ALL
