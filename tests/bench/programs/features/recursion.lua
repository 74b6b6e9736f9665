-- A function that calls itself twice.
local function choose(n, k)
  if k == 0 or k == n then return 1 end
  return choose(n - 1, k - 1) + choose(n - 1, k)
end

local total = 0
for i = 0, 299 do total = total + choose(18, 7 + i % 4) end
print(total)
