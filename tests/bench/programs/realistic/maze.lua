local size = 120
local moves = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local seed = 9

local function makeGrid()
  local grid = {}
  for y = 1, size do
    local row = {}
    for x = 1, size do
      seed = seed * 16807 % 2147483647
      row[x] = seed % 5 == 0 and "#" or "."
    end
    grid[y] = row
  end
  return grid
end

local function explore(grid, startX, startY)
  local seen = {}
  for y = 1, size do
    local row = {}
    for x = 1, size do row[x] = false end
    seen[y] = row
  end
  seen[startY][startX] = true
  local frontier, first, last, sum = { { x = startX, y = startY, steps = 0 } }, 1, 1, 0
  while first <= last do
    local here = frontier[first]
    first = first + 1
    sum = sum + here.steps
    for i = 1, 4 do
      local move = moves[i]
      local x, y = here.x + move[1], here.y + move[2]
      local row = grid[y]
      if row and row[x] == "." and not seen[y][x] then
        seen[y][x] = true
        last = last + 1
        frontier[last] = { x = x, y = y, steps = here.steps + 1 }
      end
    end
  end
  return sum
end

local total = 0
for _ = 1, 5 do
  local maze = makeGrid()
  for start = 1, 9 do total = total + explore(maze, start * 12 + 1, start * 7 + 1) end
end
print(total)
