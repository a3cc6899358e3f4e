local words, seen, distinct = {}, {}, 0
for n = 1, 50000 do words[n] = string.format("%s-%d", ("ab"):rep(n % 5), n * 7919 % 30011):upper() end
table.sort(words)
for _, word in ipairs(words) do
  if not seen[word] then seen[word], distinct = true, distinct + 1 end
end
return distinct + #table.concat(words, " ")
