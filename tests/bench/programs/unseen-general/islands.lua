-- Joins random pairs into sets, and counts the sets that remain.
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

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Sets = class()

function Sets:init(count)
  self.parents = {}
  self.weights = {}
  self.remaining = count
  for i = 0, count - 1 do
    self.parents[#self.parents + 1] = i
    self.weights[#self.weights + 1] = 1
  end
end

function Sets:root(item)
  while self.parents[item + 1] ~= item do
    self.parents[item + 1] = self.parents[self.parents[item + 1] + 1]
    item = self.parents[item + 1]
  end
  return item
end

function Sets:attach(small, large)
  self.parents[small + 1] = large
  self.weights[large + 1] = self.weights[large + 1] + self.weights[small + 1]
  self.remaining = self.remaining - 1
end

function Sets:unite(a, b)
  local first = self:root(a)
  local second = self:root(b)
  if first ~= second then
    if self.weights[first + 1] < self.weights[second + 1] then
      self:attach(first, second)
    else
      self:attach(second, first)
    end
  end
end

local total = 0
for _ = 0, 29 do
  local sets = Sets.new(20000)
  for _ = 0, 24999 do sets:unite(random(20000), random(20000)) end
  total = total + sets.remaining
end
print(total)
