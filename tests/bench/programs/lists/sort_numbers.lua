local numbers = {}
local seed = 1
for i = 1, 50000 do
  seed = seed * 16807 % 2147483647
  numbers[i] = seed / 1024
end
local total = 0
for round = 0, 11 do
  local sorted = table.move(numbers, 1, #numbers, 1, {})
  table.sort(sorted)
  total = total + sorted[round * 4000 + 1]
end
print(total)
