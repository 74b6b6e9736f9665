-- Checks tickets against draws, and against a list of cancelled ones.
local function includes(items, value)
  for i = 1, #items do
    if items[i] == value then return true end
  end
  return false
end

local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
  return result
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function pick(count, limit)
  local numbers = {}
  while #numbers < count do
    local number = 1 + random(limit)
    if not includes(numbers, number) then numbers[#numbers + 1] = number end
  end
  return numbers
end

local tickets = {}
for serial = 0, 2999 do
  tickets[#tickets + 1] = {serial = serial, numbers = pick(6, 49)}
end
local cancelled = pick(600, 3000)
local total = 0
for _ = 0, 199 do
  local drawn = pick(6, 49)
  local winners = filter(tickets, function(ticket)
    return #filter(ticket.numbers, function(n) return includes(drawn, n) end) >= 2
  end)
  total = total + #filter(winners, function(ticket)
    return not includes(cancelled, ticket.serial)
  end)
end
print(total)
