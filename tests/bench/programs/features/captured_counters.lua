-- Long-lived closures that change what they captured.
local function counter(step)
  local count = 0
  return function()
    count = count + step
    return count
  end
end

local counters = {counter(1), counter(2), counter(5)}
local total = 0
for i = 0, 19999999 do
  local next = counters[i % 3 + 1]
  total = total + next() % 10
end
print(total)
