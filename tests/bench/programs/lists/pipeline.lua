local numbers = {}
for i = 1, 100000 do numbers[i] = i - 1 end
local total = 0
for round = 0, 59 do
  local mapped, kept, count, sum = {}, {}, 0, 0
  for i = 1, #numbers do mapped[i] = numbers[i] * 3 + round end
  for i = 1, #mapped do
    local x = mapped[i]
    if x % 4 == 1 then count = count + 1; kept[count] = x end
  end
  for i = 1, count do sum = sum + kept[i] end
  total = total + sum
end
print(total)
