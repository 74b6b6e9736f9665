-- Short slices of a list and of a string.
local function slice(items, from, to)
  local result = {}
  for i = from + 1, to or #items do result[i - from] = items[i] end
  return result
end

local digits = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}
local text = "a watched pot never boils"
local total = 0
for i = 0, 2999999 do
  local start = i % 8
  local part = slice(digits, start, start + 4)
  total = total + part[1] + part[4]
  if text:sub(start + 6, start + 8) == "pot" then total = total + 1 end
end
print(total)
