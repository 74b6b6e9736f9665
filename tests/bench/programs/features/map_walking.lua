-- Visiting each key and value of a map.
local stock = {}
for i = 0, 499 do stock["item" .. i] = i % 17 end
local total = 0
for _ = 0, 19999 do
  for name, count in pairs(stock) do total = total + #name * count end
end
print(total)
