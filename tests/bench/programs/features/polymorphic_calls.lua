-- Three classes at one call.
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

local Flat = class()

function Flat:fee(_amount)
  return 4
end

local Tenth = class()

function Tenth:fee(amount)
  return amount / 10
end

local Bulk = class()

function Bulk:fee(amount)
  return amount > 30 and 25 or amount
end

local plans = {Flat.new(), Tenth.new(), Bulk.new()}
local total = 0
for i = 0, 29999999 do total = total + plans[i % 3 + 1]:fee(i % 8 * 10) end
print(total)
