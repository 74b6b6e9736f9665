local insert, remove = table.insert, table.remove
local items = {}
for i = 1, 2000 do items[i] = i - 1 end
local total = 0
for i = 0, 11999 do
  insert(items, i * 37 % 2000 + 1, i)
  total = total + remove(items, i * 101 % 2000 + 1)
end
print(total)
