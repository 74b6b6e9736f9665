-- Brightens a picture held as rows, rolls it sideways, and flattens it to count its pixels.
local function slice(items, from, to)
  local result = {}
  for i = from + 1, to or #items do result[i - from] = items[i] end
  return result
end

local function concat(first, second)
  local result = {}
  for i = 1, #first do result[i] = first[i] end
  for i = 1, #second do result[#first + i] = second[i] end
  return result
end

local function map(items, transform)
  local result = {}
  for i = 1, #items do result[i] = transform(items[i], i - 1) end
  return result
end

local function flatMap(items, transform)
  local result = {}
  for i = 1, #items do
    for _, item in ipairs(transform(items[i])) do result[#result + 1] = item end
  end
  return result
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

local picture = {}
for _ = 0, 99 do
  local pixels = {}
  for _ = 0, 159 do pixels[#pixels + 1] = random(256) end
  picture[#picture + 1] = pixels
end
local total = 0
for frame = 0, 49 do
  local shift = 1 + frame % 100
  picture = map(picture, function(row)
    return concat(slice(row, shift), slice(row, 0, shift))
  end)
  local brightened = flatMap(picture, function(row)
    return map(row, function(level) return math.min(255, level + shift) end)
  end)
  total = total + #filter(brightened, function(level)
    return level == 255
  end) + brightened[frame % 1000 + 1]
end
print(total)
