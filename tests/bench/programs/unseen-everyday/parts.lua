-- Works out what raw materials a product needs, from recipes that name other recipes.
local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local recipes = {}

local function define(level, index)
  local inputs = {}
  for _ = 0, 2 do
    local name = "part " .. level - 1 .. "-" .. random(8)
    inputs[#inputs + 1] = {name = name, amount = 1 + random(3)}
  end
  recipes["part " .. level .. "-" .. index] = {inputs = inputs, minutes = 1 + random(20)}
end

local function expand(name, amount, use)
  if not (recipes[name] ~= nil) then
    use(name, amount)
    return 0
  end
  local recipe = recipes[name]
  local longest = 0
  for _, part in ipairs(recipe.inputs) do
    longest = math.max(longest, expand(part.name, part.amount * amount, use))
  end
  return longest + recipe.minutes
end

local function plan(name, amount)
  local needs = {}
  local minutes = expand(name, amount, function(material, count)
    needs[material] = (needs[material] or 0) + count
  end)
  return {minutes = minutes, needs = needs}
end

for level = 1, 6 do for index = 0, 7 do define(level, index) end end
local total = 0
for order = 0, 1999 do
  local result = plan("part 6-" .. order % 8, 1 + order % 5)
  total = total + result.minutes
  for material, count in pairs(result.needs) do total = total + #material * count end
end
print(total)
