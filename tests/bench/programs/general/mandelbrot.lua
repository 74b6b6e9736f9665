local size = 500
local inside = 0
for row = 0, size - 1 do
  local ci = 2 * row / size - 1
  for column = 0, size - 1 do
    local cr = 2 * column / size - 1.5
    local zr, zi, steps = 0.0, 0.0, 0
    while steps < 50 and zr * zr + zi * zi <= 4.0 do
      local next = zr * zr - zi * zi + cr
      zi = 2.0 * zr * zi + ci
      zr = next
      steps = steps + 1
    end
    if steps == 50 then inside = inside + 1 end
  end
end
print(inside)
