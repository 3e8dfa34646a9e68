-- Scores a counts or category campaign from its frozen answers, sharing no code with the scorers.
WITH
campaign AS (
  SELECT *, CASE scorer WHEN 'counts' THEN 'integer' ELSE 'text' END AS type
  FROM campaigns WHERE name = :campaign AND scorer IN ('counts', 'category')
),
subject AS (SELECT s.id, s.reference FROM subjects s JOIN campaign c ON s.campaign = c.name),
response AS (SELECT r.*, s.reference FROM subject s JOIN responses r ON r.subject = s.id),

-- Permutation. Two references can only score if, in some channel, their first and last fields lie
-- in neighbouring cells of a grid, so the other pairs are left out of the sum.
reference AS (SELECT reference, count(*) AS times FROM subject GROUP BY reference),
cell AS (
  SELECT DISTINCT reference, times, path, first_value(value) OVER fields AS u, last_value(value) OVER fields AS v
  FROM (
    SELECT reference, times, f.path, f.key, iif(c.type = 'text', f.atom, f.atom / (c.tolerance + 1)) AS value
    FROM campaign c, reference, json_tree(reference) f WHERE f.type = c.type
  )
  WINDOW fields AS (PARTITION BY reference, path ORDER BY key ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
),
step(size) AS (SELECT 0 UNION SELECT d.value FROM campaign, json_each('[-1, 1]') d WHERE tolerance > 0),
neighbour AS (
  SELECT DISTINCT a.reference, b.reference AS answer, a.times * b.times AS count
  FROM cell a CROSS JOIN step du CROSS JOIN step dv CROSS JOIN cell b
  WHERE b.path = a.path AND b.u = iif(du.size, a.u + du.size, a.u) AND b.v = iif(dv.size, a.v + dv.size, a.v)
),

-- Everything that is scored, with the number of times that it was given.
item(figure, subject, reference, answer, count) AS (
  SELECT iif(source = 'volunteers', 'average_volunteer', 'majority_volunteer'), subject, reference, answer, count
  FROM response
  UNION ALL
  SELECT 'majority_volunteer', subject, reference, answer, 1
  FROM (SELECT *, max(count) OVER (PARTITION BY subject) AS most FROM response), campaign
  WHERE consensus = 'majority' AND count = most
  UNION ALL
  SELECT r.name, s.id, s.reference, a.answer, 1
  FROM subject s JOIN answers a ON a.subject = s.id JOIN runs r ON r.id = a.run
  UNION ALL
  SELECT 'permutation', NULL, reference, answer, count FROM neighbour
),

-- A channel is exact if every field is equal, and near if every field is equal or within tolerance.
channel AS (
  SELECT reference, answer,
    min(coalesce(a.type = r.type AND a.atom = r.atom, 0)) AS exact,
    min(coalesce(a.type = r.type AND (a.atom = r.atom
      OR a.type = 'integer' AND a.atom >= 0 AND abs(a.atom - r.atom) <= c.tolerance), 0)) AS near
  FROM campaign c, (SELECT DISTINCT reference, answer FROM item)
  JOIN json_tree(reference) r ON r.type = c.type
  LEFT JOIN json_tree(answer) a ON a.fullkey = r.fullkey
  GROUP BY reference, answer, r.path
),
pair AS (
  SELECT reference, answer, sum(exact) AS exact, sum(near) AS near, count(*) AS channels
  FROM channel GROUP BY reference, answer
),
by_subject AS (
  SELECT figure, subject, max(channels) AS channels,
    iif(subject IS NULL, (SELECT count(*) * count(*) FROM subject), sum(count)) AS answers,
    sum(count * exact) AS exact,
    sum(count * (near - exact)) AS partial,
    sum(count * (exact = channels)) AS all_exact,
    sum(count * (near = channels)) AS all_near
  FROM item JOIN pair USING (reference, answer) GROUP BY figure, subject
)
