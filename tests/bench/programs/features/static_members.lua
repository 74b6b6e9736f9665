-- Static methods, as helpers and as factories.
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

local Span = class()

function Span:init(seconds)
  self.seconds = seconds
end

function Span.minutes(count)
  return Span.new(count * 60)
end

function Span.longer(a, b)
  return a.seconds > b.seconds and a or b
end

local total = 0
for i = 0, 9999999 do
  total = total + Span.longer(Span.minutes(i % 7), Span.minutes(i % 5)).seconds
end
print(total)
