-- A tree-walking interpreter for a small language of expressions, with its scanner and parser.
local function class(parent)
  local members = {}
  for name, member in pairs(parent or {}) do members[name] = member end
  members.__index = members
  function members.new(...)
    local self = setmetatable({}, members)
    if members.init then self:init(...) end
    return self
  end
  return members
end

local Sequence = class()

function Sequence:init()
  self.items = {}
end

function Sequence:count()
  return #self.items
end

function Sequence:add(item)
  self.items[#self.items + 1] = item
  return self
end

function Sequence:item(index)
  return self.items[index + 1]
end

function Sequence:collect(transform)
  local result = Sequence.new()
  for _, item in ipairs(self.items) do result:add(transform(item)) end
  return result
end

function Sequence:eachWithIndex(action)
  for i = 0, self:count() - 1 do action(self.items[i + 1], i) end
end

local Scope = class()

function Scope:init(parent)
  self.parent = parent
  self.bindings = {}
end

function Scope:define(name, value)
  self.bindings[name] = value
  return self
end

function Scope:lookUp(name)
  if (self.bindings[name] ~= nil) then return self.bindings[name] end
  return self.parent:lookUp(name)
end

-- Values
local Whole = class()

function Whole:init(number)
  self.number = number
end

function Whole:isTrue()
  return self.number ~= 0
end

function Whole:describe()
  return self.number
end

local Empty = class()

function Empty:isTrue()
  return false
end

function Empty:describe()
  return "."
end

local Pair = class()

function Pair:init(head, tail)
  self.head = head
  self.tail = tail
end

function Pair:isTrue()
  return true
end

function Pair:describe()
  return self.head:describe() .. "," .. self.tail:describe()
end

local Primitive = class()

function Primitive:init(action)
  self.action = action
end

function Primitive:apply(values)
  local action = self.action
  return action(values)
end

local Arithmetic = class()

function Arithmetic:init(combine)
  self.combine = combine
end

function Arithmetic:apply(values)
  local combine = self.combine
  return Whole.new(combine(values:item(0).number, values:item(1).number))
end

local Closure = class()

function Closure:init(lambda, scope)
  self.lambda = lambda
  self.scope = scope
end

function Closure:apply(values)
  local scope = Scope.new(self.scope)
  self.lambda.parameters:eachWithIndex(function(name, i)
    return scope:define(name, values:item(i))
  end)
  return self.lambda.body:evaluate(scope)
end

-- The tree
local Literal = class()

function Literal:init(value)
  self.value = value
end

function Literal:evaluate(_scope)
  return self.value
end

local Variable = class()

function Variable:init(name)
  self.name = name
end

function Variable:evaluate(scope)
  return scope:lookUp(self.name)
end

local Choice = class()

function Choice:init(test, ifTrue, ifFalse)
  self.test = test
  self.ifTrue = ifTrue
  self.ifFalse = ifFalse
end

function Choice:evaluate(scope)
  local branch = self.test:evaluate(scope):isTrue() and self.ifTrue or self.ifFalse
  return branch:evaluate(scope)
end

local Lambda = class()

function Lambda:init(parameters, body)
  self.parameters = parameters
  self.body = body
end

function Lambda:evaluate(scope)
  return Closure.new(self, scope)
end

local Binding = class()

function Binding:init(name, value, body)
  self.name = name
  self.value = value
  self.body = body
end

function Binding:evaluate(scope)
  local inner = Scope.new(scope)
  inner:define(self.name, self.value:evaluate(inner))
  return self.body:evaluate(inner)
end

local Call = class()

function Call:init(callee, operands)
  self.callee = callee
  self.operands = operands
end

function Call:evaluate(scope)
  local values = self.operands:collect(function(operand) return operand:evaluate(scope) end)
  return self.callee:evaluate(scope):apply(values)
end

-- Reading source text
local Token = class()

function Token:init(text)
  self.text = text
end

function Token:isNumber()
  return self.text:sub(1, 1) >= "0" and self.text:sub(1, 1) <= "9"
end

function Token:matches(text)
  return self.text == text
end

local Scanner = class()

function Scanner:init(source)
  self.source = source
  self.position = 0
end

function Scanner:atEnd()
  return self.position >= #self.source
end

function Scanner:letter()
  return self.source:sub(self.position + 1, self.position + 1)
end

function Scanner:atBracket()
  return self:letter() == "(" or self:letter() == ")"
end

function Scanner:skipWhile(test)
  while not self:atEnd() and test() do
    self.position = self.position + 1
  end
end

function Scanner:scan()
  self:skipWhile(function() return self:letter() == " " end)
  if self:atEnd() then return nil end
  local start = self.position
  if self:atBracket() then
    self.position = self.position + 1
  else
    self:skipWhile(function()
      return self:letter() ~= " " and not self:atBracket()
    end)
  end
  return Token.new(self.source:sub(start + 1, self.position))
end

local Parser = class()

function Parser:init(source)
  self.scanner = Scanner.new(source)
  self.current = self.scanner:scan()
end

function Parser:advance()
  local token = self.current
  self.current = self.scanner:scan()
  return token
end

function Parser:accept(text)
  if not self.current:matches(text) then return false end
  self:advance()
  return true
end

function Parser:untilClosed(parseItem)
  local items = Sequence.new()
  while not self:accept(")") do
    items:add(parseItem())
  end
  return items
end

function Parser:closed(node)
  self:accept(")")
  return node
end

function Parser:atom()
  local token = self:advance()
  if token:isNumber() then
    return Literal.new(Whole.new(tonumber(token.text)))
  end
  return Variable.new(token.text)
end

function Parser:choice()
  local test = self:expression()
  local ifTrue = self:expression()
  return self:closed(Choice.new(test, ifTrue, self:expression()))
end

function Parser:lambda()
  self:accept("(")
  local parameters = self:untilClosed(function() return self:advance().text end)
  return self:closed(Lambda.new(parameters, self:expression()))
end

function Parser:binding()
  local name = self:advance().text
  local value = self:expression()
  return Binding.new(name, value, self:closed(self:expression()))
end

function Parser:expression()
  if not self:accept("(") then return self:atom() end
  if self:accept("if") then return self:choice() end
  if self:accept("fn") then return self:lambda() end
  if self:accept("let") then return self:binding() end
  local callee = self:expression()
  return Call.new(callee, self:untilClosed(function() return self:expression() end))
end

local function standardScope()
  local scope = Scope.new(nil)
  scope:define("+", Arithmetic.new(function(a, b) return a + b end))
  scope:define("-", Arithmetic.new(function(a, b) return a - b end))
  scope:define("*", Arithmetic.new(function(a, b) return a * b end))
  scope:define("%", Arithmetic.new(function(a, b) return a % b end))
  scope:define("<", Arithmetic.new(function(a, b) return a < b and 1 or 0 end))
  scope:define("none", Empty.new())
  scope:define("pair", Primitive.new(function(values)
    return Pair.new(values:item(0), values:item(1))
  end))
  scope:define("head", Primitive.new(function(values) return values:item(0).head end))
  scope:define("tail", Primitive.new(function(values) return values:item(0).tail end))
  return scope
end

local program = table.concat({
  "(let span (fn (a b) (if (< a b) (pair a (span (+ a 1) b)) none))",
  "(let each (fn (f xs) (if xs (pair (f (head xs)) (each f (tail xs))) none))",
  "(let sum (fn (xs) (if xs (+ (head xs) (sum (tail xs))) 0))",
  "(let gcd (fn (a b) (if b (gcd b (% a b)) a))",
  "(let fib (fn (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))",
  "(pair (fib 12) (pair (sum (each (fn (n) (gcd (* n n) seed)) (span 1 60))) none)))))))"
}, " ")
local total = 0
local last = ""
for round = 0, 299 do
  local tree = Parser.new(program):expression()
  local result = tree:evaluate(standardScope():define("seed", Whole.new(360 + round)))
  total = total + result.tail.head.number
  last = result:describe()
end
print(total, last)
