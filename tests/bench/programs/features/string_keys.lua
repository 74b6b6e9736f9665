-- Counting in a map with strings for keys.
local function size(entries)
  local count = 0
  for _ in pairs(entries) do count = count + 1 end
  return count
end

local words = {}
for i = 0, 999 do words[#words + 1] = "word" .. i * i % 701 end
local counts = {}
for i = 0, 1999999 do
  local word = words[i % 1000 + 1]
  counts[word] = (counts[word] or 0) + 1
end
print(size(counts), counts["word4"])
