local regions = { "north", "south", "east", "west" }
local orders = {}
for i = 0, 19999 do
  orders[i + 1] = { id = i, region = regions[i % 4 + 1], price = i % 97, units = i % 5 }
end
local total = 0
for round = 0, 199 do
  local region = regions[round % 4 + 1]
  local kept, count, amounts = {}, 0, {}
  for i = 1, #orders do
    local o = orders[i]
    if o.region == region and o.price > 20 then count = count + 1; kept[count] = o end
  end
  for i = 1, count do
    local o = kept[i]
    amounts[i] = o.price * o.units
  end
  for i = 1, count do total = total + amounts[i] end
  local id = round * 100
  for i = 1, #orders do
    if orders[i].id == id then total = total + orders[i].price; break end
  end
end
print(total)
