-- Functions that read and write the file's variables.
local capacity = 500
local level = 0
local spills = 0

local function pour(amount)
  level = level + amount
  if level > capacity then
    level = level - capacity
    spills = spills + 1
  end
end

local function run(rounds)
  for i = 0, rounds - 1 do pour(i % 37) end
end

run(30000000)
print(level, spills)
