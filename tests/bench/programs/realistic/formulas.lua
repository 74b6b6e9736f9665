local Constant, Variable, Operation = {}, {}, {}
Constant.__index, Variable.__index, Operation.__index = Constant, Variable, Operation
function Constant:evaluate() return self.value end
function Variable:evaluate(scope) return scope[self.name] end
function Operation:evaluate(scope)
  local a, b, symbol = self.left:evaluate(scope), self.right:evaluate(scope), self.symbol
  if symbol == "+" then return a + b
  elseif symbol == "-" then return a - b
  elseif symbol == "*" then return a * b
  else return a / b end
end

local strength = { ["+"] = 1, ["-"] = 1, ["*"] = 2, ["/"] = 2 }
local expression

local function operand(tokens, at)
  local token = tokens[at]
  if token == "(" then
    local inner, after = expression(tokens, at + 1, 1)
    return inner, after + 1
  end
  if token == "x" or token == "y" then return setmetatable({ name = token }, Variable), at + 1 end
  return setmetatable({ value = tonumber(token) }, Constant), at + 1
end

function expression(tokens, start, weakest)
  local tree, at = operand(tokens, start)
  while (strength[tokens[at]] or 0) >= weakest do
    local symbol, right = tokens[at], nil
    right, at = expression(tokens, at + 1, strength[symbol] + 1)
    tree = setmetatable({ symbol = symbol, left = tree, right = right }, Operation)
  end
  return tree, at
end

local total = 0
for i = 1, 10000 do
  local tokens, count = {}, 0
  for token in string.gmatch("( x + " .. i .. " ) * ( y - 3 ) / 4 + x * x - ( 7 + y * 2 ) / 8", "%S+") do
    count = count + 1
    tokens[count] = token
  end
  local formula = expression(tokens, 1, 1)
  for x = 1, 20 do total = total + formula:evaluate({ x = x, y = i % 10 }) end
end
print(total)
