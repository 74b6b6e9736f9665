local words = {}
for i = 0, 4999 do words[i + 1] = "word" .. i end

local total = 0
for _ = 1, 40 do
  local counts, seen = {}, {}
  for i = 0, 39999 do
    local word = words[i * 7 % 5000 + 1]
    counts[word] = (counts[word] or 0) + 1
    local key = i * 31 % 20011 * 97
    if seen[key] then seen[key] = nil else seen[key] = i end
  end
  for word, count in pairs(counts) do total = total + #word * count end
  for _, position in pairs(seen) do total = total + position end
end
print(total)
