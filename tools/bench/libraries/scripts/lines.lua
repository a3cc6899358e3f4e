function lines(text)
  local count, at = 0, text:find("\n", 1, true)
  while at do count, at = count + 1, text:find("\n", at + 1, true) end
  return count
end
