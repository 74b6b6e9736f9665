local size = 64

local function step(board)
  local next = {}
  for y = 1, size do
    local above, row, below = board[(y - 2) % size + 1], board[y], board[y % size + 1]
    local cells = {}
    for x = 1, size do
      local left, right = (x - 2) % size + 1, x % size + 1
      local around = above[left] + above[x] + above[right] + row[left] + row[right]
        + below[left] + below[x] + below[right]
      cells[x] = (around == 3 or around == 2 and row[x] == 1) and 1 or 0
    end
    next[y] = cells
  end
  return next
end

local board, seed = {}, 3
for y = 1, size do
  board[y] = {}
  for x = 1, size do
    seed = seed * 16807 % 2147483647
    board[y][x] = seed % 3 == 0 and 1 or 0
  end
end
for _ = 1, 600 do board = step(board) end
local alive = 0
for y = 1, size do
  for x = 1, size do alive = alive + board[y][x] end
end
print(alive)
