-- Counts ranked ballots, dropping the last candidate until one has most of the votes.
local function includes(items, value)
  for i = 1, #items do
    if items[i] == value then return true end
  end
  return false
end

local function find(items, test)
  for i = 1, #items do
    if test(items[i]) then return items[i] end
  end
  return nil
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

local candidates = {"Abara", "Brandt", "Costa", "Dang", "Eriksen", "Farouk"}

local function makeBallot()
  local choices = {}
  while #choices < 4 do
    local name = candidates[random(6) + 1]
    if not includes(choices, name) then choices[#choices + 1] = name end
  end
  return {choices = choices, weight = 1 + random(3)}
end

local function tally(ballots, standing)
  local votes = {}
  for _, ballot in ipairs(ballots) do
    local choice = find(ballot.choices, function(name) return includes(standing, name) end)
    if choice then
      votes[choice] = (votes[choice] or 0) + ballot.weight
    end
  end
  return map(standing, function(name)
    return {name = name, votes = votes[name] or 0, place = name:byte(1)}
  end)
end

local function winner(ballots, standing)
  local results = tally(ballots, standing)
  table.sort(results, function(a, b)
    if b.votes ~= a.votes then return b.votes < a.votes end
    return a.place < b.place
  end)
  local cast = reduce(map(results, function(result)
    return result.votes
  end), function(a, b)
    return a + b
  end)
  if results[1].votes * 2 > cast or #results == 1 then
    return results[1]
  end
  return winner(ballots, filter(standing, function(name)
    return name ~= results[#results].name
  end))
end

local total = 0
for _ = 0, 59 do
  local ballots = {}
  for _ = 0, 1999 do ballots[#ballots + 1] = makeBallot() end
  local elected = winner(ballots, candidates)
  total = total + elected.votes + #elected.name
end
print(total)
