-- Splitting, joining, testing and converting short strings.
local function split(text, separator)
  local pieces = {}
  for piece in text:gmatch("[^" .. separator .. "]+") do pieces[#pieces + 1] = piece end
  return pieces
end

local lines = {"green,80,2", "black,95,4", "grey,90,3"}
local total = 0
for i = 0, 399999 do
  local fields = split(lines[i % 3 + 1], ",")
  if (fields[1]:upper():find("GR", 1, true) == 1) then
    total = total + tonumber(fields[2])
  end
  total = total + #table.concat(fields, " | ")
end
print(total)
