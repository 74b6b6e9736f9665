-- Luau has this built in.
local find = table.find or function(list, value)
  for i = 1, #list do
    if list[i] == value then return i end
  end
end

local numbers, names = {}, {}
for i = 1, 5000 do
  numbers[i] = (i - 1) * 7 % 5000
  names[i] = "name" .. numbers[i]
end
local total = 0
for i = 0, 2999 do
  total = total + (find(numbers, i * 2) or 0) - 1
  if find(names, "name" .. i * 2) then total = total + 1 end
end
print(total)
