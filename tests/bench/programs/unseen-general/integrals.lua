-- Adaptive integration of functions that are passed as closures.
local function simpson(f, low, high)
  return (high - low) / 6 * (f(low) + 4 * f((low + high) / 2) + f(high))
end

local function integrate(f, low, high, tolerance)
  local middle = (low + high) / 2
  local halves = simpson(f, low, middle) + simpson(f, middle, high)
  if math.abs(halves - simpson(f, low, high)) < tolerance then
    return halves
  end
  return integrate(f, low, middle, tolerance / 2) + integrate(f, middle, high, tolerance / 2)
end

local function bell(width)
  return function(x) return 1 / (1 + x * x / width) end
end

local function arc(radius)
  return function(x) return math.sqrt(radius * radius - x * x) end
end

local total = 0
for i = 0, 999 do
  total = total + integrate(bell(1 + i % 9), 0, 20, 0.000000001)
  total = total + integrate(arc(5 + i % 4), 0, 4.9, 0.000000001)
end
print(math.floor(total))
