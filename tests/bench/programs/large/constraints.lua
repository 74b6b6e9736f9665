-- A solver for constraints on whole numbers, which narrows domains and searches, and three puzzles.
local function includes(items, value)
  for i = 1, #items do
    if items[i] == value then return true end
  end
  return false
end

local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
  return result
end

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

local function forEach(items, action)
  for i = 1, #items do action(items[i], i - 1) end
end

local function reduce(items, combine, seed)
  local total = seed or items[1]
  for i = seed and 1 or 2, #items do total = combine(total, items[i]) end
  return total
end

local function some(items, test)
  for i = 1, #items do
    if test(items[i]) then return true end
  end
  return false
end

local function slice(items, from, to)
  local result = {}
  for i = from + 1, to or #items do result[i - from] = items[i] end
  return result
end

local Domain = class()

function Domain:init(options)
  self.options = options
end

function Domain:count()
  return #self.options
end

function Domain:isEmpty()
  return self:count() == 0
end

function Domain:isFixed()
  return self:count() == 1
end

function Domain:lowest()
  return self.options[1]
end

function Domain:highest()
  return self.options[self:count()]
end

function Domain:allows(value)
  return includes(self.options, value)
end

function Domain:keeping(test)
  return Domain.new(filter(self.options, test))
end

function Domain:each(action)
  for _, option in ipairs(self.options) do action(option) end
end

local function between(low, high)
  local options = {}
  for option = low, high do options[#options + 1] = option end
  return Domain.new(options)
end

local Stack = class()

function Stack:init()
  self.items = {}
end

function Stack:add(item)
  self.items[#self.items + 1] = item
end

function Stack:depth()
  return #self.items
end

function Stack:each(action)
  for _, item in ipairs(self.items) do action(item) end
end

function Stack:unwindTo(depth, action)
  while self:depth() > depth do
    action(table.remove(self.items))
  end
end

function Stack:smallest(test, measure)
  local best = nil
  self:each(function(item)
    if test(item) and (best == nil or measure(item) < measure(best)) then
      best = item
    end
  end)
  return best
end

local Change = class()

function Change:init(variable)
  self.variable = variable
  self.domain = variable.domain
end

function Change:undo()
  self.variable.domain = self.domain
end

local Variable = class()

function Variable:init(solver, domain)
  self.solver = solver
  self.domain = domain
  self.watchers = Stack.new()
end

function Variable:isFixed()
  return self.domain:isFixed()
end

function Variable:lowest()
  return self.domain:lowest()
end

function Variable:highest()
  return self.domain:highest()
end

function Variable:narrow(test)
  local narrower = self.domain:keeping(test)
  if narrower:isEmpty() then
    self.solver:fail()
  elseif narrower:count() < self.domain:count() then
    self:changeTo(narrower)
  end
end

function Variable:changeTo(domain)
  self.solver.trail:add(Change.new(self))
  self.domain = domain
  self.watchers:each(function(constraint) return self.solver:schedule(constraint) end)
end

function Variable:fix(value)
  self:narrow(function(option) return option == value end)
end

function Variable:exclude(value)
  if self.domain:allows(value) then
    self:narrow(function(option) return option ~= value end)
  end
end

function Variable:confine(low, high)
  if self:lowest() < low or self:highest() > high then
    self:narrow(function(option) return option >= low and option <= high end)
  end
end

-- Constraints
local Constraint = class()

function Constraint:init(variables)
  self.variables = variables
  self.waiting = false
end

function Constraint:attach()
  for _, variable in ipairs(self.variables) do variable.watchers:add(self) end
end

function Constraint:first()
  return self.variables[1]
end

function Constraint:second()
  return self.variables[2]
end

local Apart = class(Constraint)

function Apart:init(a, b, gap)
  Constraint.init(self, {a, b})
  self.gap = gap
end

function Apart:repel(settled, other)
  if settled:isFixed() then
    other:exclude(settled:lowest() + self.gap)
    other:exclude(settled:lowest() - self.gap)
  end
end

function Apart:propagate()
  self:repel(self:first(), self:second())
  self:repel(self:second(), self:first())
end

local Before = class(Constraint)

function Before:init(a, b, lead)
  Constraint.init(self, {a, b})
  self.lead = lead
end

function Before:propagate()
  self:first():confine(0, self:second():highest() - self.lead)
  self:second():confine(self:first():lowest() + self.lead, 1000)
end

local Distinct = class(Constraint)

function Distinct:claim(owner)
  local value = self.variables[owner + 1]:lowest()
  forEach(self.variables, function(variable, index)
    if index ~= owner then variable:exclude(value) end
  end)
end

function Distinct:propagate()
  forEach(self.variables, function(variable, index)
    if variable:isFixed() then
      self:claim(index)
    end
  end)
end

local Total = class(Constraint)

function Total:init(variables, target)
  Constraint.init(self, variables)
  self.target = target
end

function Total:sum(measure)
  return reduce(self.variables, function(total, variable)
    return total + measure(variable)
  end, 0)
end

function Total:propagate()
  local room = self.target - self:sum(function(variable) return variable:lowest() end)
  local excess = self:sum(function(variable) return variable:highest() end) - self.target
  for _, variable in ipairs(self.variables) do
    variable:confine(variable:highest() - excess, variable:lowest() + room)
  end
end

local Relation = class(Constraint)

function Relation:init(a, b, holds)
  Constraint.init(self, {a, b})
  self.holds = holds
end

function Relation:propagate()
  local holds = self.holds
  self:first():narrow(function(a)
    return some(self:second().domain.options, function(b) return holds(a, b) end)
  end)
  self:second():narrow(function(b)
    return some(self:first().domain.options, function(a) return holds(a, b) end)
  end)
end

local Solver = class()

function Solver:init()
  self.variables = Stack.new()
  self.agenda = Stack.new()
  self.trail = Stack.new()
  self.failed = false
  self.guesses = 0
end

function Solver:declare(count, low, high)
  local declared = {}
  for _ = 0, count - 1 do
    local variable = Variable.new(self, between(low, high))
    self.variables:add(variable)
    declared[#declared + 1] = variable
  end
  return declared
end

function Solver:post(constraint)
  constraint:attach()
  self:schedule(constraint)
end

function Solver:schedule(constraint)
  if not constraint.waiting then
    constraint.waiting = true
    self.agenda:add(constraint)
  end
end

function Solver:fail()
  self.failed = true
end

function Solver:settle()
  self.agenda:unwindTo(0, function(constraint)
    constraint.waiting = false
    if not self.failed then constraint:propagate() end
  end)
  return not self.failed
end

function Solver:tightest()
  return self.variables:smallest(function(variable)
    return not variable:isFixed()
  end, function(variable)
    return variable.domain:count()
  end)
end

function Solver:guess(variable, value, report)
  local mark = self.trail:depth()
  self.guesses = self.guesses + 1
  variable:fix(value)
  self:search(report)
  self.trail:unwindTo(mark, function(change) return change:undo() end)
  self.failed = false
end

function Solver:search(report)
  if self:settle() then
    local open = self:tightest()
    if open == nil then
      report()
    else
      open.domain:each(function(value) return self:guess(open, value, report) end)
    end
  end
end

-- Puzzles
local Queens = class()

function Queens:describe(solver)
  local rows = solver:declare(7, 1, 7)
  solver:post(Distinct.new(rows))
  for i = 0, 6 do
    for j = i + 1, 6 do
      solver:post(Apart.new(rows[i + 1], rows[j + 1], j - i))
    end
  end
  return rows
end

local MagicSquare = class()

function MagicSquare:describe(solver)
  local cells = solver:declare(9, 1, 9)
  solver:post(Distinct.new(cells))
  for i = 0, 2 do
    solver:post(Total.new(slice(cells, i * 3, i * 3 + 3), 15))
    solver:post(Total.new({cells[i + 1], cells[i + 4], cells[i + 7]}, 15))
  end
  solver:post(Total.new({cells[1], cells[5], cells[9]}, 15))
  solver:post(Total.new({cells[3], cells[5], cells[7]}, 15))
  return cells
end

local Timetable = class()

function Timetable:describe(solver)
  local talks = solver:declare(6, 1, 8)
  solver:post(Distinct.new(talks))
  solver:post(Before.new(talks[1], talks[2], 2))
  solver:post(Before.new(talks[2], talks[3], 1))
  solver:post(Before.new(talks[4], talks[5], 3))
  solver:post(Apart.new(talks[3], talks[6], 1))
  solver:post(Relation.new(talks[1], talks[6], function(a, b) return (a + b) % 3 == 0 end))
  return talks
end

local solutions = 0
local checksum = 0
local guesses = 0

local function solve(puzzle)
  local solver = Solver.new()
  local unknowns = puzzle:describe(solver)
  solver:search(function()
    solutions = solutions + 1
    for _, unknown in ipairs(unknowns) do
      checksum = (checksum * 7 + unknown:lowest()) % 1000003
    end
  end)
  guesses = guesses + solver.guesses
end

for _ = 0, 69 do
  for _, puzzle in ipairs({Queens.new(), MagicSquare.new(), Timetable.new()}) do solve(puzzle) end
end
print(solutions, guesses, checksum)
