local sort = table.sort
local total = 0
for i = 0, 149999 do
  local hand = { i % 13, i % 7, i % 11, i % 5, i % 3 }
  sort(hand)
  local kept, count, high, at = {}, 0, {}, 0
  for j = 1, #hand do
    local card = hand[j]
    if card > 2 then count = count + 1; kept[count] = card end
  end
  for j = 1, count do high[j] = kept[j] * 2 end
  for j = 1, count do
    if high[j] == 8 then at = j; break end
  end
  total = total + hand[3] + count + at - 1
end
print(total)
