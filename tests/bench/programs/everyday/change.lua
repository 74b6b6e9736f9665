-- Finds the ways to give change: counted with a memo, and listed in full.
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

local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
  return result
end

local coins = {200, 100, 50, 20, 10, 5, 2, 1}

local function memoised(compute)
  local memo = {}
  return function(amount, first)
    local key = amount .. ":" .. first
    if not (memo[key] ~= nil) then memo[key] = compute(amount, first) end
    return memo[key]
  end
end

local function countWays(target)
  local ways = nil
  ways = memoised(function(amount, first)
    if amount == 0 then return 1 end
    if amount < 0 or first == #coins then return 0 end
    return ways(amount - coins[first + 1], first) + ways(amount, first + 1)
  end)
  return ways(target, 0)
end

local function listWays(amount, first)
  if amount == 0 then return {{}} end
  if amount < 0 or first == #coins then return {} end
  local coin = coins[first + 1]
  local using = map(listWays(amount - coin, first), function(way)
    return concat(way, {coin})
  end)
  return concat(using, listWays(amount, first + 1))
end

local total = 0
for round = 0, 299 do
  total = total + countWays(200 + round % 100)
  total = total + #filter(listWays(20 + round % 10, 0), function(handful)
    return #handful <= 6
  end)
end
print(total)
