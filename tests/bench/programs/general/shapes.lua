local Shape = {}
function Shape:cost() return self:area() * self.price end

-- Copying the methods down keeps every look-up to one step.
local function subclass(parent)
  local class = {}
  for name, method in pairs(parent) do class[name] = method end
  class.__index = class
  return class
end

local Square, Triangle, Frame = subclass(Shape), subclass(Shape), subclass(Shape)
function Square.new(side) return setmetatable({ price = 2, side = side }, Square) end
function Square:area() return self.side * self.side end
function Triangle.new(base, height)
  return setmetatable({ price = 3, base = base, height = height }, Triangle)
end
function Triangle:area() return self.base * self.height / 2 end
function Frame.new(outer, inner)
  return setmetatable({ price = 5, outer = outer, inner = inner }, Frame)
end
function Frame:area() return self.outer:area() - self.inner:area() end

local shapes = {}
for i = 1, 100 do
  shapes[#shapes + 1] = Square.new(i)
  shapes[#shapes + 1] = Triangle.new(i, 4)
  shapes[#shapes + 1] = Frame.new(Square.new(i + 2), Triangle.new(i, 2))
end
local total = 0
for _ = 1, 6000 do
  for i = 1, #shapes do total = total + shapes[i]:cost() end
end
print(total)
