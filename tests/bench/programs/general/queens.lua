local function solve(size)
  local columns, rising, falling = {}, {}, {}
  for i = 1, 2 * size do columns[i], rising[i], falling[i] = false, false, false end

  local function place(row)
    if row > size then return 1 end
    local found = 0
    for column = 1, size do
      local up, down = row + column, row - column + size
      if not (columns[column] or rising[up] or falling[down]) then
        columns[column] = true; rising[up] = true; falling[down] = true
        found = found + place(row + 1)
        columns[column] = false; rising[up] = false; falling[down] = false
      end
    end
    return found
  end
  return place(1)
end
print(solve(11), solve(11), solve(10))
