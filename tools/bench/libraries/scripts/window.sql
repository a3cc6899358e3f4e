SELECT sum(place * amount) FROM (SELECT amount, rank() OVER (PARTITION BY customer % 100 ORDER BY note) AS place FROM orders WHERE id % 2)
