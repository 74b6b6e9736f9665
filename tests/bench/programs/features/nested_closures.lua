-- Closures that make closures, and reach two levels out.
local function line(slope)
  return function(offset) return function(x) return slope * x + offset end end
end

local total = 0
for i = 0, 7999999 do
  local through = line(i % 5)
  local height = through(i % 3)
  total = total + height(2) + height(7)
end
print(total)
