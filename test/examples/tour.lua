-- Prints the results of each part of Lua's library that does not depend on the machine.

local function show(...) print(select("#", ...), ...) end

show(("%5.2f %g %a %q %-5s|%x"):format(math.pi, 1e100, 0.1, "a\nb", "é", -1))
show(math.maxinteger + 1, 7 // 0.0, -7 % 3, 2 ^ 0.5, math.tointeger(2 ^ 53), tonumber("0x1p-3"), tonumber("z", 36))
show(("%.12g %.12g %.12g"):format(math.sin(1), math.exp(10), math.log(3, 2)))
show(string.unpack("<i4dz", string.pack("<i4dz", -5, 0.25, "end")))
show(("one two three"):gsub("(%a+) (%a+)", "%2 %1"), ("f(a(b)c)d"):match("%b()"), utf8.codepoint("añ€", 1, -1))
show(os.date("!%Y-%m-%d %H:%M:%S %a %j", 1e9 // 1))

math.randomseed(42)
local values = {}
for i = 1, 5000 do values[i] = math.random(1e6 // 1) end
table.sort(values, function(a, b) return a > b end)
show(table.concat(values, ",", 1, 5))

-- Errors, which are jumps: through sort and gsub, within handlers, and across coroutines.
show(pcall(table.sort, values, function() error("in sort") end))
show(pcall(string.gsub, "x", ".", function() error(12) end))
show(xpcall(error, function(message) return select(2, pcall(error, message .. "!")) end, "twice"))
show(load("return +"))
show(pcall(function()
  local _ <close> = setmetatable({}, { __close = function(_, message) show("closed by", message) end })
  return {} + 1
end))
local steps = coroutine.create(function(first)
  show(pcall(function() error(coroutine.yield(first + 1)) end))
  error("last")
end)
for i = 1, 3 do show(coroutine.resume(steps, i)) end
local function endless() return 1 + endless() end
show(pcall(endless))

local file = assert(io.tmpfile())
file:write("first\n", 2.5, "\n"):seek("set")
show(file:read("l", "n", "a"))
show(load(string.dump(function(a) return a * 2 end), "dumped", "b")(21))
