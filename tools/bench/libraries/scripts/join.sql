SELECT count(*) FROM orders AS a JOIN orders AS b ON b.id = a.customer * 17 + a.amount WHERE b.amount > a.amount
