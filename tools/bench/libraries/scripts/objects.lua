local Point = {}
Point.__index = Point
function Point:moved(by) return setmetatable({ x = self.x + by, y = self.y - by }, Point) end
local point = setmetatable({ x = 0, y = 0 }, Point)
for n = 1, 400000 do point = point:moved(n % 7) end
return point.x
