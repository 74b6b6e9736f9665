-- Labels points by the vote of their nearest neighbours.
local function map(items, transform)
  local result = {}
  for i = 1, #items do result[i] = transform(items[i], i - 1) end
  return result
end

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

local samples = {}
for id = 0, 2999 do
  local x = random(1000)
  local y = random(1000)
  samples[#samples + 1] = {id = id, x = x, y = y, label = x + random(300) > y and 1 or 0}
end

local function vote(across, down)
  local distances = map(samples, function(p)
    return (p.x - across) * (p.x - across) + (p.y - down) * (p.y - down)
  end)
  local close = filter(samples, function(p) return distances[p.id + 1] < 60000 end)
  local nearest = sorted(close, function(a, b)
    if distances[a.id + 1] ~= distances[b.id + 1] then return distances[a.id + 1] < distances[b.id + 1] end
    return a.id < b.id
  end)
  return reduce(map(slice(nearest, 0, 15), function(p)
    return p.label
  end), function(a, b)
    return a + b
  end)
end

local total = 0
for _ = 0, 499 do total = total + vote(random(1000), random(1000)) end
print(total)
