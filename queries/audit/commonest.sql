-- The $3 names of each dimension that have the most sessions.
SELECT dimension, name
FROM (UNPIVOT (SELECT agent, model, prompt_version FROM covered) ON COLUMNS(*) INTO NAME dimension VALUE name)
GROUP BY dimension, name
QUALIFY row_number() OVER (PARTITION BY dimension ORDER BY count(*) DESC, name) <= $3
