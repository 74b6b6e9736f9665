local function counter(step)
  local count = 0
  return function()
    count = count + step
    return count
  end
end

local function compose(f, g) return function(x) return g(f(x)) end end

local function run(rounds)
  local total = 0
  for i = 0, rounds - 1 do
    local next = counter(i % 7)
    local both = compose(function(x) return x + i end, function(x) return x * 2 end)
    for _ = 1, 4 do total = total + both(next()) end
  end
  return total
end
print(run(300000))
