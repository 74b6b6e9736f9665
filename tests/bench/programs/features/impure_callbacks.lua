-- List methods whose callbacks allocate and change outer state.
local function map(items, transform)
  local result = {}
  for i = 1, #items do result[i] = transform(items[i], i - 1) end
  return result
end

local function forEach(items, action)
  for i = 1, #items do action(items[i], i - 1) end
end

local numbers = {}
for i = 0, 999 do numbers[#numbers + 1] = i * 37 % 101 end
local total = 0
for round = 0, 1999 do
  local serial = 0
  local kept = {}
  local tickets = map(numbers, function(n)
    serial = serial + 1
    return {serial = serial, price = n}
  end)
  forEach(tickets, function(ticket)
    if ticket.price > 50 then kept[#kept + 1] = ticket.serial end
  end)
  total = total + #kept + kept[round % 100 + 1]
end
print(total)
