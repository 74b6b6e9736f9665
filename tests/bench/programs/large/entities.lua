-- A game world: entities with behaviours, a grid for finding neighbours, and a bus for events.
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

local side = 200
local cellSide = 20

local Point = class()

function Point:init(x, y)
  self.x = x
  self.y = y
end

function Point:plus(other)
  return Point.new(self.x + other.x, self.y + other.y)
end

function Point:minus(other)
  return Point.new(self.x - other.x, self.y - other.y)
end

function Point:scaled(factor)
  return Point.new(self.x * factor, self.y * factor)
end

function Point:magnitude()
  return math.sqrt(self.x * self.x + self.y * self.y)
end

function Point:distanceTo(other)
  return self:minus(other):magnitude()
end

function Point:limited(most)
  local magnitude = self:magnitude()
  return magnitude > most and self:scaled(most / magnitude) or self
end

function Point:wrapped()
  return Point.new((self.x + side) % side, (self.y + side) % side)
end

local Crowd = class()

function Crowd:init()
  self.members = {}
end

function Crowd:add(member)
  self.members[#self.members + 1] = member
  return self
end

function Crowd:count()
  return #self.members
end

function Crowd:each(action)
  for _, member in ipairs(self.members) do action(member) end
end

function Crowd:where(test)
  local result = Crowd.new()
  self:each(function(member) if test(member) then result:add(member) end end)
  return result
end

function Crowd:fold(start, combine)
  local total = start
  self:each(function(member) total = combine(total, member) end)
  return total
end

function Crowd:least(measure)
  return self:fold(nil, function(best, member)
    return (best == nil or measure(member) < measure(best)) and member or best
  end)
end

local Grid = class()

function Grid:init(entities)
  self.cells = {}
  entities:each(function(entity) return self:insert(entity) end)
end

function Grid:keyOf(position)
  return math.floor(position.x / cellSide) * 100 + math.floor(position.y / cellSide)
end

function Grid:insert(entity)
  local key = self:keyOf(entity.position)
  if not (self.cells[key] ~= nil) then self.cells[key] = Crowd.new() end
  self.cells[key]:add(entity)
end

function Grid:visit(key, action)
  if (self.cells[key] ~= nil) then self.cells[key]:each(action) end
end

function Grid:around(entity)
  local found = Crowd.new()
  local centre = self:keyOf(entity.position)
  for _, offset in ipairs({0, -1, 1, -100, 100}) do
    self:visit(centre + offset, function(other)
      if other.id ~= entity.id then found:add(other) end
    end)
  end
  return found
end

local Bus = class()

function Bus:init()
  self.listeners = {}
end

function Bus:on(topic, listener)
  if not (self.listeners[topic] ~= nil) then self.listeners[topic] = Crowd.new() end
  self.listeners[topic]:add(listener)
end

function Bus:emit(event)
  self.listeners[event.topic]:each(function(listener) return listener(event) end)
end

-- Behaviours
local Wander = class()

function Wander:act(entity, _neighbours)
  local x = random(21) - 10
  entity:steer(Point.new(x, random(21) - 10):scaled(0.03))
end

local Flock = class()

function Flock:act(entity, neighbours)
  local kin = neighbours:where(function(other) return other:kind() == entity:kind() end)
  if kin:count() > 0 then
    local heading = kin:fold(Point.new(0, 0), function(sum, other)
      return sum:plus(other.velocity)
    end)
    entity:steer(heading:scaled(0.1 / kin:count()))
  end
end

local Reaction = class()

function Reaction:init(kind)
  self.kind = kind
end

function Reaction:act(entity, neighbours)
  local candidates = neighbours:where(function(other) return other:isLiving(self.kind) end)
  local nearest = candidates:least(function(other) return entity:distanceTo(other) end)
  if nearest ~= nil then self:react(entity, nearest) end
end

local Flee = class(Reaction)

function Flee:react(entity, threat)
  entity:steer(entity.position:minus(threat.position):limited(0.5))
end

local Hunt = class(Reaction)

function Hunt:react(entity, prey)
  if entity:distanceTo(prey) < 2 then
    entity:eat(prey)
  else
    entity:steer(prey.position:minus(entity.position):limited(0.6))
  end
end

local Tire = class()

function Tire:init(rate)
  self.rate = rate
end

function Tire:act(entity, _neighbours)
  entity.energy = entity.energy - self.rate * (1 + entity.velocity:magnitude())
end

-- Entities
local Entity = class()

function Entity:init(world)
  self.world = world
  self.id = world:nextId()
  local x = random(side)
  self.position = Point.new(x, random(side))
  self.velocity = Point.new(0, 0)
  self.energy = 40
end

function Entity:isAlive()
  return self.energy > 0
end

function Entity:isLiving(kind)
  return self:kind() == kind and self:isAlive()
end

function Entity:distanceTo(other)
  return self.position:distanceTo(other.position)
end

local Plant = class(Entity)

function Plant:kind()
  return "plant"
end

function Plant:update(_grid)
  self.energy = math.min(self.energy + 0.5, 60)
end

function Plant:successor()
  return Plant.new(self.world)
end

local Animal = class(Entity)

function Animal:init(world, behaviours)
  Entity.init(self, world)
  self.behaviours = behaviours
end

function Animal:steer(force)
  self.velocity = self.velocity:plus(force):limited(self:topSpeed())
end

function Animal:eat(prey)
  self.world.bus:emit({topic = "meal", eater = self, energy = prey.energy})
  self.energy = self.energy + prey.energy / 2
  prey.energy = 0
end

function Animal:update(grid)
  local neighbours = grid:around(self)
  for _, behaviour in ipairs(self.behaviours) do behaviour:act(self, neighbours) end
  self.position = self.position:plus(self.velocity):wrapped()
end

local Rabbit = class(Animal)

function Rabbit:init(world)
  Animal.init(self, world, {
    Wander.new(),
    Flock.new(),
    Hunt.new("plant"),
    Flee.new("fox"),
    Tire.new(0.3)
  })
end

function Rabbit:kind()
  return "rabbit"
end

function Rabbit:topSpeed()
  return 1.5
end

function Rabbit:successor()
  return Rabbit.new(self.world)
end

local Fox = class(Animal)

function Fox:init(world)
  Animal.init(self, world, {Wander.new(), Hunt.new("rabbit"), Tire.new(0.4)})
end

function Fox:kind()
  return "fox"
end

function Fox:topSpeed()
  return self.energy > 20 and 2 or 1.2
end

function Fox:successor()
  return Fox.new(self.world)
end

local World = class()

function World:init()
  self.entities = Crowd.new()
  self.bus = Bus.new()
  self.lastId = 0
end

function World:nextId()
  self.lastId = self.lastId + 1
  return self.lastId
end

function World:populate(count, create)
  for _ = 0, count - 1 do self.entities:add(create(self)) end
end

function World:replaceDead()
  local dead = self.entities:where(function(entity) return not entity:isAlive() end)
  self.entities = self.entities:where(function(entity) return entity:isAlive() end)
  dead:each(function(entity)
    self.bus:emit({topic = "death", kind = entity:kind()})
    self.entities:add(entity:successor())
  end)
end

function World:step()
  local grid = Grid.new(self.entities)
  self.entities:each(function(entity) if entity:isAlive() then entity:update(grid) end end)
  self:replaceDead()
end

local meadow = World.new()
local tally = {meals = 0, foxMeals = 0, starvedFoxes = 0}
meadow.bus:on("meal", function(_event) tally.meals = tally.meals + 1 end)
meadow.bus:on("meal", function(event)
  if event.eater:kind() == "fox" then tally.foxMeals = tally.foxMeals + 1 end
end)
meadow.bus:on("death", function(event)
  if event.kind == "fox" then tally.starvedFoxes = tally.starvedFoxes + 1 end
end)
meadow:populate(80, function(world) return Plant.new(world) end)
meadow:populate(70, function(world) return Rabbit.new(world) end)
meadow:populate(12, function(world) return Fox.new(world) end)
for _ = 0, 899 do meadow:step() end
print(meadow.lastId, tally.meals, tally.foxMeals, tally.starvedFoxes)
