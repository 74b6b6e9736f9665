-- A ray tracer: shapes, surfaces and lights of several kinds, and a new vector for every step.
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

local Vector = class()

function Vector:init(x, y, z)
  self.x = x
  self.y = y
  self.z = z
end

function Vector:plus(other)
  return Vector.new(self.x + other.x, self.y + other.y, self.z + other.z)
end

function Vector:minus(other)
  return Vector.new(self.x - other.x, self.y - other.y, self.z - other.z)
end

function Vector:scaled(factor)
  return Vector.new(self.x * factor, self.y * factor, self.z * factor)
end

function Vector:dot(other)
  return self.x * other.x + self.y * other.y + self.z * other.z
end

function Vector:cross(other)
  local x = self.y * other.z - self.z * other.y
  local y = self.z * other.x - self.x * other.z
  return Vector.new(x, y, self.x * other.y - self.y * other.x)
end

function Vector:magnitude()
  return math.sqrt(self:dot(self))
end

function Vector:unit()
  return self:scaled(1 / self:magnitude())
end

function Vector:reflected(normal)
  return self:minus(normal:scaled(2 * self:dot(normal)))
end

local Colour = class()

function Colour:init(red, green, blue)
  self.red = red
  self.green = green
  self.blue = blue
end

function Colour.grey(level)
  return Colour.new(level, level, level)
end

function Colour:plus(other)
  return Colour.new(self.red + other.red, self.green + other.green, self.blue + other.blue)
end

function Colour:times(other)
  return Colour.new(self.red * other.red, self.green * other.green, self.blue * other.blue)
end

function Colour:scaled(factor)
  return Colour.new(self.red * factor, self.green * factor, self.blue * factor)
end

function Colour:brightness()
  return math.min(1, 0.3 * self.red + 0.59 * self.green + 0.11 * self.blue)
end

local Ray = class()

function Ray:init(origin, direction)
  self.origin = origin
  self.direction = direction
end

function Ray:pointAt(distance)
  return self.origin:plus(self.direction:scaled(distance))
end

local Hit = class()

function Hit:init(shape, ray, distance)
  self.shape = shape
  self.ray = ray
  self.distance = distance
end

function Hit:point()
  return self.ray:pointAt(self.distance)
end

function Hit:isBefore(other)
  return other == nil or self.distance < other.distance
end

local Group = class()

function Group:init()
  self.items = {}
end

function Group:add(item)
  self.items[#self.items + 1] = item
  return self
end

function Group:fold(start, combine)
  local total = start
  for _, item in ipairs(self.items) do total = combine(total, item) end
  return total
end

function Group:any(test)
  for _, item in ipairs(self.items) do if test(item) then return true end end
  return false
end

-- Surfaces
local Matte = class()

function Matte:init(colour)
  self.colour = colour
end

function Matte:colourAt(_point)
  return self.colour
end

function Matte:shine()
  return 0
end

local Metal = class(Matte)

function Metal:init(colour, polish)
  Matte.init(self, colour)
  self.polish = polish
end

function Metal:shine()
  return self.polish
end

local Chequered = class(Matte)

function Chequered:colourAt(point)
  local square = math.abs(math.floor(point.x) + math.floor(point.z))
  return square % 2 == 0 and self.colour or self.colour:scaled(0.2)
end

function Chequered:shine()
  return 0.25
end

-- Shapes
local Shape = class()

function Shape:init(surface)
  self.surface = surface
end

function Shape:intersect(ray)
  local distance = self:distanceAlong(ray)
  return distance > 0.0001 and Hit.new(self, ray, distance) or nil
end

function Shape:blocks(ray, limit)
  local hit = self:intersect(ray)
  return hit ~= nil and hit.distance < limit
end

local Sphere = class(Shape)

function Sphere:init(surface, centre, radius)
  Shape.init(self, surface)
  self.centre = centre
  self.radius = radius
end

function Sphere:distanceAlong(ray)
  local offset = self.centre:minus(ray.origin)
  local along = offset:dot(ray.direction)
  local inside = self.radius * self.radius - offset:dot(offset) + along * along
  return inside < 0 and -1 or along - math.sqrt(inside)
end

function Sphere:normalAt(point)
  return point:minus(self.centre):unit()
end

local Plane = class(Shape)

function Plane:init(surface, anchor, normal)
  Shape.init(self, surface)
  self.anchor = anchor
  self.normal = normal:unit()
end

function Plane:distanceAlong(ray)
  local slope = self.normal:dot(ray.direction)
  if slope >= 0 then return -1 end
  return self.anchor:minus(ray.origin):dot(self.normal) / slope
end

function Plane:normalAt(_point)
  return self.normal
end

local Disc = class(Plane)

function Disc:init(surface, anchor, normal, radius)
  Plane.init(self, surface, anchor, normal)
  self.radius = radius
end

function Disc:distanceAlong(ray)
  local distance = Plane.distanceAlong(self, ray)
  if distance < 0 then return -1 end
  return ray:pointAt(distance):minus(self.anchor):magnitude() < self.radius and distance or -1
end

-- Lights
local Glow = class()

function Glow:init(colour)
  self.colour = colour
end

function Glow:lightOn(_scene, _point, _normal)
  return self.colour
end

local Sun = class()

function Sun:init(colour, direction)
  self.colour = colour
  self.direction = direction:unit()
end

function Sun:lightOn(scene, point, normal)
  return self.colour:scaled(scene:exposure(Ray.new(point, self.direction), normal, 1000))
end

local Lamp = class()

function Lamp:init(colour, position)
  self.colour = colour
  self.position = position
end

function Lamp:lightOn(scene, point, normal)
  local path = self.position:minus(point)
  local exposure = scene:exposure(Ray.new(point, path:unit()), normal, path:magnitude())
  return self.colour:scaled(exposure / (1 + path:dot(path) / 50))
end

local Scene = class()

function Scene:init(sky)
  self.sky = sky
  self.shapes = Group.new()
  self.lights = Group.new()
  self.rays = 0
end

function Scene:nearestHit(ray)
  return self.shapes:fold(nil, function(nearest, shape)
    local hit = shape:intersect(ray)
    if hit == nil then return nearest end
    return hit:isBefore(nearest) and hit or nearest
  end)
end

function Scene:exposure(ray, normal, limit)
  local facing = normal:dot(ray.direction)
  if facing <= 0 then return 0 end
  return self.shapes:any(function(shape) return shape:blocks(ray, limit) end) and 0 or facing
end

function Scene:lightAt(point, normal)
  return self.lights:fold(Colour.grey(0), function(total, light)
    return total:plus(light:lightOn(self, point, normal))
  end)
end

function Scene:trace(ray, bounces)
  self.rays = self.rays + 1
  local hit = self:nearestHit(ray)
  if hit == nil then return self.sky end
  local point = hit:point()
  local normal = hit.shape:normalAt(point)
  local surface = hit.shape.surface
  local colour = surface:colourAt(point):times(self:lightAt(point, normal))
  if bounces == 0 or surface:shine() == 0 then return colour end
  local bounce = Ray.new(point, ray.direction:reflected(normal))
  return colour:plus(self:trace(bounce, bounces - 1):scaled(surface:shine()))
end

local Camera = class()

function Camera:init(position, target)
  self.position = position
  self.forward = target:minus(position):unit()
  self.right = self.forward:cross(Vector.new(0, -1, 0)):unit()
  self.up = self.forward:cross(self.right)
end

function Camera:rayThrough(across, down)
  local aim = self.forward:plus(self.right:scaled(across)):minus(self.up:scaled(down))
  return Ray.new(self.position, aim:unit())
end

function Camera:render(scene, side, plot)
  for row = 0, side - 1 do
    for column = 0, side - 1 do
      plot(scene:trace(self:rayThrough(column / side - 0.5, row / side - 0.5), 3))
    end
  end
end

local function buildScene()
  local scene = Scene.new(Colour.new(0.3, 0.5, 0.8))
  local floor = Chequered.new(Colour.grey(0.9))
  local mirror = Metal.new(Colour.grey(0.1), 0.8)
  scene.shapes:add(Plane.new(floor, Vector.new(0, 0, 0), Vector.new(0, 1, 0)))
  scene.shapes:add(Disc.new(mirror, Vector.new(0, 2, 4), Vector.new(0.2, 0, -1), 2))
  for i = 0, 4 do
    local colour = Colour.new(i / 5, 0.6, 1 - i / 5)
    local surface = i % 2 == 0 and Metal.new(colour, 0.4) or Matte.new(colour)
    scene.shapes:add(Sphere.new(surface, Vector.new(i * 1.4 - 2.8, 0.6, i % 3), 0.6))
  end
  scene.lights:add(Glow.new(Colour.grey(0.1)))
  scene.lights:add(Sun.new(Colour.new(0.6, 0.55, 0.4), Vector.new(-1, 2, -1)))
  scene.lights:add(Lamp.new(Colour.new(0.9, 0.4, 0.3), Vector.new(3, 3, -2)))
  return scene
end

local stage = buildScene()
local total = 0
for frame = 0, 39 do
  local camera = Camera.new(Vector.new(frame * 0.37 - 1.1, 2.3, -6.1), Vector.new(0, 1, 0))
  camera:render(stage, 64, function(colour)
    total = total + math.floor(colour:brightness() * 255)
  end)
end
print(stage.rays, total)
