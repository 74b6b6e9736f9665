-- Sorting by a comparator that calls a method with a loop in it.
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

local function sorted(items, less)
  local result = {}
  for i = 1, #items do result[i] = items[i] end
  table.sort(result, less)
  return result
end

local Ticket = class()

function Ticket:init(number)
  self.number = number
end

function Ticket:luck()
  local sum = 0
  local left = self.number
  while left > 0 do
    sum = sum + left % 10
    left = math.floor(left / 10)
  end
  return sum * 10000 + self.number
end

local tickets = {}
for i = 0, 1999 do
  tickets[#tickets + 1] = Ticket.new(i * 7919 % 9973)
end
local total = 0
for round = 0, 89 do
  local ranked = sorted(tickets, function(a, b) return a:luck() < b:luck() end)
  total = total + ranked[round + 1].number
end
print(total)
