-- Adding to and taking from the end of a list.
local stack = {}
local total = 0
for round = 0, 199999 do
  for i = 0, 49 do stack[#stack + 1] = i + round % 3 end
  while #stack > 0 do
    local top = table.remove(stack)
    total = total + top
  end
end
print(total)
