local function pack(items, capacity)
  local rows = { {} }
  for room = 1, capacity + 1 do rows[1][room] = 0 end
  for i, item in ipairs(items) do
    local previous, row, weight, value = rows[i], {}, item.weight, item.value
    for room = 1, capacity + 1 do
      local best = previous[room]
      if weight < room then
        local with = previous[room - weight] + value
        if with > best then best = with end
      end
      row[room] = best
    end
    rows[i + 1] = row
  end

  local chosen, left = {}, capacity + 1
  for i = #items, 1, -1 do
    if rows[i + 1][left] ~= rows[i][left] then
      chosen[#chosen + 1] = items[i]
      left = left - items[i].weight
    end
  end
  return chosen
end

local goods = {}
for i = 1, 100 do goods[i] = { weight = i * 37 % 61 + 5, value = i * 53 % 89 + 1 } end
local total = 0
for round = 1, 60 do
  for _, packed in ipairs(pack(goods, 1000 + round)) do total = total + packed.value end
end
print(total)
