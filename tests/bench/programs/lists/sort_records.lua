local players = {}
local seed = 1
for i = 1, 20000 do
  seed = seed * 16807 % 2147483647
  players[i] = { id = i - 1, score = seed, team = seed % 50 }
end
local total = 0
for round = 0, 3 do
  local ranked = table.move(players, 1, #players, 1, {})
  table.sort(ranked, function(a, b) return a.score > b.score end)
  local grouped = table.move(players, 1, #players, 1, {})
  table.sort(grouped, function(a, b)
    if a.team == b.team then return a.id > b.id end
    return a.team < b.team
  end)
  total = total + ranked[round * 4000 + 1].id + grouped[round * 4000 + 1].id
end
print(total)
