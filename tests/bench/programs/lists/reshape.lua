local move = table.move
local size = 10000
local deck, rows = {}, {}
for i = 1, size do deck[i] = i - 1 end
for row = 0, 99 do rows[row + 1] = move(deck, row * 100 + 1, row * 100 + 100, 1, {}) end
local total = 0
for round = 1, 500 do
  local cut = round * 13
  deck = move(deck, 1, cut, size - cut + 1, move(deck, cut + 1, size, 1, {}))
  for i = 1, math.floor(size / 2) do
    local j = size + 1 - i
    deck[i], deck[j] = deck[j], deck[i]
  end
  local flat, count = {}, 0
  for i = 1, #rows do
    local row = rows[i]
    move(row, 1, #row, count + 1, flat)
    count = count + #row
  end
  total = total + deck[round + 1] + flat[cut + 1]
end
print(total)
