local limit, crossed, primes = 1000000, {}, 0
for n = 1, limit do crossed[n] = false end
for n = 2, limit do
  if not crossed[n] then
    primes = primes + 1
    for multiple = n + n, limit, n do crossed[multiple] = true end
  end
end
return primes
