-- Counting and removing in a map with scattered numbers for keys.
local function size(entries)
  local count = 0
  for _ in pairs(entries) do count = count + 1 end
  return count
end

local counts = {}
for i = 0, 1999999 do
  local key = i % 5003 * 7919
  counts[key] = (counts[key] or 0) + 1
  if i % 11 == 0 then counts[key] = nil end
end
print(size(counts), counts[7919] or 0)
