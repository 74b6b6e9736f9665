-- The largest eigenvalue of a matrix that is given by a formula, by repeated multiplication.
local function entry(i, j)
  return 1 / (1 + i + j + math.abs(i - j) * 0.5)
end

local function multiply(vector)
  local product = {}
  for i = 0, #vector - 1 do
    local sum = 0
    for j = 0, #vector - 1 do sum = sum + entry(i, j) * vector[j + 1] end
    product[#product + 1] = sum
  end
  return product
end

local function estimate(rounds)
  local vector = {}
  for _ = 0, 399 do vector[#vector + 1] = 1 end
  local scale = 1
  for _ = 0, rounds - 1 do
    vector = multiply(vector)
    scale = vector[1]
    for i = 0, #vector - 1 do vector[i + 1] = vector[i + 1] / scale end
  end
  return scale
end

print(math.floor(estimate(400) * 1000000))
