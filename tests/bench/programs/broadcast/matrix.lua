local offsets, matrix = {}, {}
for x = 1, 1000 do offsets[x] = (x - 1) / 4 end
for y = 1, 1000 do
  local row = {}
  for x = 1, 1000 do row[x] = offsets[x] + y - 1 end
  matrix[y] = row
end
local total = 0
for round = 0, 19 do
  local result = {}
  for y = 1, #matrix do
    local row, scaled = matrix[y], {}
    for x = 1, #row do scaled[x] = row[x] * 2 + offsets[x] end
    result[y] = scaled
  end
  total = total + result[round * 50 + 1][round + 1]
end
print(total)
