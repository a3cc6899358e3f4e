SELECT count(DISTINCT upper(substr(note, 3))) FROM orders WHERE note LIKE '%7%1%' OR replace(note, '2', '') GLOB '*99'
