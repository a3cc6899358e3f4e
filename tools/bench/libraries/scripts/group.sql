SELECT sum(total * total % 1009) FROM (SELECT sum(amount) AS total FROM orders GROUP BY customer)
