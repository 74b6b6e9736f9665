-- Constructors and methods that call up through three classes.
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

local Drink = class()

function Drink:init(cups)
  self.cups = cups
end

function Drink:price()
  return self.cups * 3
end

local Coffee = class(Drink)

function Coffee:init(cups, shots)
  Drink.init(self, cups)
  self.shots = shots
end

function Coffee:price()
  return Drink.price(self) + self.shots
end

local Latte = class(Coffee)

function Latte:init(cups)
  Coffee.init(self, cups, 2)
  self.milk = 1
end

function Latte:price()
  return Coffee.price(self) + self.milk
end

local total = 0
for i = 0, 9999999 do total = total + Latte.new(i % 4):price() end
print(total)
