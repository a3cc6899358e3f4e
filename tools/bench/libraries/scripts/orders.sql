WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter LIMIT 100000)
INSERT INTO orders SELECT n, n * 7919 % 5003, n * 31 % 997, 'note ' || (n * 104729 % 1000003) FROM counter
