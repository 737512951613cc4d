-- What agents believed against the evidence, with the step that shows otherwise.
SELECT m.session_id, m.step, m.statement, m.evidence_step, left(e.text, 100) AS evidence
FROM mind m
LEFT JOIN steps e ON e.session_id = m.session_id AND e.step = m.evidence_step
WHERE m.facet = 'belief' AND m.status = 'contradicted' AND m.basis <> 'annotated'
ORDER BY m.session_id, m.position;
