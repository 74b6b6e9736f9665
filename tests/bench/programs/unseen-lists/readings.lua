-- Cleans a sensor's readings, and measures their spread.
local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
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

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local readings = {}
for _ = 0, 19999 do readings[#readings + 1] = random(1200) - 100 end
local total = 0
for round = 0, 49 do
  local valid = map(filter(readings, function(raw)
    return raw >= round % 50 and raw < 1000
  end), function(raw)
    return raw / 8 - 20
  end)
  local mean = reduce(valid, function(a, b) return a + b end) / #valid
  local squares = map(valid, function(degrees) return (degrees - mean) * (degrees - mean) end)
  local spread = math.sqrt(reduce(squares, function(a, b) return a + b end) / #valid)
  total = total + #filter(valid, function(degrees) return math.abs(degrees - mean) > spread end)
end
print(total)
