local limit = 250000
local found = 0
for _ = 1, 20 do
  local composite = {}
  for i = 1, limit do composite[i] = false end
  for i = 2, limit - 1 do
    if not composite[i] then
      found = found + 1
      for j = i + i, limit - 1, i do composite[j] = true end
    end
  end
end
print(found)
