-- The median of each window of a series of prices.
local function slice(items, from, to)
  local result = {}
  for i = from + 1, to or #items do result[i - from] = items[i] end
  return result
end

local function sorted(items, less)
  local result = {}
  for i = 1, #items do result[i] = items[i] end
  table.sort(result, less)
  return result
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local prices = {}
for _ = 0, 2999 do prices[#prices + 1] = 5000 + random(900) end
local total = 0
for round = 0, 9 do
  local half = 10 + round % 20
  for i = half, #prices - half - 1 - 1 do
    total = total + sorted(slice(prices, i - half, i + half + 1), function(a, b)
      return a < b
    end)[half + 1]
  end
end
print(total)
