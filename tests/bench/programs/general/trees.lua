local function build(depth)
  if depth == 0 then return {} end
  return { build(depth - 1), build(depth - 1) }
end

local function count(node)
  if not node[1] then return 1 end
  return 1 + count(node[1]) + count(node[2])
end

local kept = build(14)
local total = 0
for round = 0, 119 do total = total + count(build(8 + round % 6)) end
print(total, count(kept))
