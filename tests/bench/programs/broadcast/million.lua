local a, b = {}, {}
for i = 1, 1000000 do
  a[i] = (i - 1) / 4
  b[i] = 1000 - a[i]
end
local total = 0
for round = 0, 19 do
  local result = {}
  for i = 1, #a do result[i] = a[i] * 2 + b[i] end
  total = total + result[round * 1000 + 1]
end
print(total)
