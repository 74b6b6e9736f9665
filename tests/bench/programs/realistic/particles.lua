local abs, setmetatable = math.abs, setmetatable

local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector:plus(other) return vector(self.x + other.x, self.y + other.y) end
function Vector:times(factor) return vector(self.x * factor, self.y * factor) end

local gravity = vector(0, -9.8)

local Ball = {}
Ball.__index = Ball
function Ball:advance(dt)
  local velocity = self.velocity:plus(gravity:times(dt))
  local position = self.position:plus(velocity:times(dt))
  if position.y < 0 then
    self.velocity = vector(velocity.x, abs(velocity.y) * 0.95)
    self.bounces = self.bounces + 1
  elseif abs(position.x) > 50 then
    self.velocity = vector(-velocity.x, velocity.y)
    self.bounces = self.bounces + 1
  else
    self.velocity = velocity
    self.position = position
  end
end

local balls = {}
for i = 1, 200 do
  local ball = { bounces = 0, position = vector(0, i / 4), velocity = vector(i % 17 - 8, 0) }
  balls[i] = setmetatable(ball, Ball)
end
for _ = 1, 1500 do
  for i = 1, #balls do balls[i]:advance(0.02) end
end
local sum = 0
for i = 1, #balls do sum = sum + balls[i].bounces end
print(sum)
