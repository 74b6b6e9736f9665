-- The library's functions of numbers.
local total = 0
for i = 0, 2999999 do
  local angle = i % 628 / 100
  total = total + math.max(math.sin(angle), math.cos(angle)) + math.min(math.log(angle + 1), math.sqrt(angle))
end
print(math.floor(total))
