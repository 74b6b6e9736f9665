-- Eight classes at one call.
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

local Keep = class()

function Keep:apply(n)
  return n
end

local Increment = class()

function Increment:apply(n)
  return n + 1
end

local Double = class()

function Double:apply(n)
  return n * 2
end

local Square = class()

function Square:apply(n)
  return n * n
end

local Wrap = class()

function Wrap:apply(n)
  return n % 1009
end

local Mirror = class()

function Mirror:apply(n)
  return 1009 - n
end

local Triple = class()

function Triple:apply(n)
  return n * 3
end

local Shrink = class()

function Shrink:apply(n)
  return n % 97
end

local stages = {
  Keep.new(),
  Increment.new(),
  Double.new(),
  Square.new(),
  Wrap.new(),
  Mirror.new(),
  Triple.new(),
  Shrink.new()
}
local value = 1
local total = 0
for i = 0, 6999999 do
  value = stages[i % 8 + 1]:apply(value)
  total = total + value
end
print(total)
