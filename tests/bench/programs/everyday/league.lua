-- Plays seasons of a league, and ranks the teams after each round.
local function sorted(items, less)
  local result = {}
  for i = 1, #items do result[i] = items[i] end
  table.sort(result, less)
  return result
end

local function forEach(items, action)
  for i = 1, #items do action(items[i], i - 1) end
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

local function makeTeams(count)
  local teams = {}
  for id = 0, count - 1 do
    teams[#teams + 1] = {id = id, skill = 2 + random(4), points = 0, scored = 0, form = {}}
  end
  return teams
end

local function record(team, scored, conceded)
  team.scored = team.scored + scored
  if scored > conceded then
    team.points = team.points + 3
    team.form[#team.form + 1] = "W"
  elseif scored == conceded then
    team.points = team.points + 1
    team.form[#team.form + 1] = "D"
  else
    team.form[#team.form + 1] = "L"
  end
end

local function play(home, away)
  local homeGoals = random(home.skill + 1)
  local awayGoals = random(away.skill)
  record(home, homeGoals, awayGoals)
  record(away, awayGoals, homeGoals)
end

local function standings(teams)
  return sorted(teams, function(a, b)
    if b.points ~= a.points then return b.points < a.points end
    return a.id < b.id
  end)
end

local total = 0
for _ = 0, 999 do
  local league = makeTeams(20)
  for week = 1, 19 do
    forEach(league, function(club, index) play(club, league[(index + week) % 20 + 1]) end)
    local leader = standings(league)[1]
    total = total + leader.id + #filter(leader.form, function(result) return result == "W" end)
  end
end
print(total)
