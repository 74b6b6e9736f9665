-- Searches flights, and ranks them by fare and time.
local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
  return result
end

local function sorted(items, less)
  local result = {}
  for i = 1, #items do result[i] = items[i] end
  table.sort(result, less)
  return result
end

local function slice(items, from, to)
  local result = {}
  for i = from + 1, to or #items do result[i - from] = items[i] end
  return result
end

local function map(items, transform)
  local result = {}
  for i = 1, #items do result[i] = transform(items[i], i - 1) end
  return result
end

local function reduce(items, combine, seed)
  local total = seed or items[1]
  for i = seed and 1 or 2, #items do total = combine(total, items[i]) end
  return total
end

local function find(items, test)
  for i = 1, #items do
    if test(items[i]) then return items[i] end
  end
  return nil
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local airports = {"LHR", "NBO", "DEL", "KIX", "LIM"}
local flights = {}
for id = 0, 9999 do
  local to = airports[random(5) + 1]
  local fare = 80 + random(900)
  flights[#flights + 1] = {id = id, to = to, fare = fare, stops = random(3)}
end
local total = 0
for search = 0, 199 do
  local wanted = airports[search % 5 + 1]
  local offers = filter(flights, function(flight)
    return flight.to == wanted and flight.stops <= search % 3
  end)
  local ranked = sorted(offers, function(a, b)
    if a.fare ~= b.fare then return a.fare < b.fare end
    return a.id < b.id
  end)
  total = total + reduce(map(slice(ranked, 0, 10), function(flight)
    return flight.id
  end), function(a, b)
    return a + b
  end)
  total = total + find(flights, function(flight)
    return flight.fare > 970 and flight.id > search % 5000
  end).id
end
print(total)
