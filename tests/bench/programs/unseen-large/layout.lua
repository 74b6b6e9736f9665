-- Lays out a page of nested widgets at many widths, paints it, and finds what a pointer is over.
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

local Frame, Padding, Border

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Extent = class()

function Extent:init(width, height)
  self.width = width
  self.height = height
end

function Extent:grown(margin)
  return Extent.new(self.width + 2 * margin, self.height + 2 * margin)
end

function Extent:above(other)
  return Extent.new(math.max(self.width, other.width), self.height + other.height)
end

function Extent:beside(other)
  return Extent.new(self.width + other.width, math.max(self.height, other.height))
end

function Extent:placed(x, y)
  return Frame.new(x, y, self.width, self.height)
end

Frame = class()

function Frame:init(x, y, width, height)
  self.x = x
  self.y = y
  self.width = width
  self.height = height
end

function Frame:right()
  return self.x + self.width
end

function Frame:bottom()
  return self.y + self.height
end

function Frame:area()
  return self.width * self.height
end

function Frame:inset(margin)
  return Frame.new(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)
end

function Frame:holds(x, y)
  return x >= self.x and x < self:right() and y >= self.y and y < self:bottom()
end

function Frame:clipped(other)
  local x = math.max(self.x, other.x)
  local y = math.max(self.y, other.y)
  local width = math.max(0, math.min(self:right(), other:right()) - x)
  return Frame.new(x, y, width, math.max(0, math.min(self:bottom(), other:bottom()) - y))
end

local Series = class()

function Series:init()
  self.items = {}
end

function Series:add(item)
  self.items[#self.items + 1] = item
  return self
end

function Series:count()
  return #self.items
end

function Series:each(action)
  for _, item in ipairs(self.items) do action(item) end
end

function Series:fold(start, combine)
  local total = start
  self:each(function(item) total = combine(total, item) end)
  return total
end

function Series:firstResult(attempt)
  for _, item in ipairs(self.items) do
    local result = attempt(item)
    if result ~= nil then return result end
  end
  return nil
end

-- What a painter is told to do
local Fill = class()

function Fill:init(frame)
  self.frame = frame
end

function Fill:ink(view)
  return self.frame:clipped(view):area()
end

local Outline = class(Fill)

function Outline:ink(view)
  return Fill.ink(self, view) - self.frame:inset(1):clipped(view):area()
end

local Glyphs = class(Fill)

function Glyphs:init(frame, text)
  Fill.init(self, frame)
  self.text = text
end

function Glyphs:ink(view)
  return Fill.ink(self, view) > 0 and #self.text * 20 or 0
end

-- Widgets
local Widget = class()

function Widget:init()
  self.frame = Frame.new(0, 0, 0, 0)
end

function Widget:arrange(frame)
  self.frame = frame
end

function Widget:paint(orders)
  orders:add(Fill.new(self.frame))
end

function Widget:under(x, y)
  return self.frame:holds(x, y) and self or nil
end

function Widget:padded(margin)
  return Padding.new(self, margin)
end

function Widget:bordered()
  return Border.new(self, 1)
end

local Label = class(Widget)

function Label:init(text)
  Widget.init(self)
  self.text = text
end

function Label:measure(room)
  local needed = #self.text * 7
  return Extent.new(math.min(needed, room), 14 * math.ceil(needed / math.max(room, 7)))
end

function Label:paint(orders)
  orders:add(Glyphs.new(self.frame, self.text))
end

local Picture = class(Widget)

function Picture:init(natural)
  Widget.init(self)
  self.natural = natural
end

function Picture:measure(room)
  if self.natural.width <= room then return self.natural end
  return Extent.new(room, math.floor(self.natural.height * room / self.natural.width))
end

Padding = class(Widget)

function Padding:init(child, margin)
  Widget.init(self)
  self.child = child
  self.margin = margin
end

function Padding:measure(room)
  return self.child:measure(room - 2 * self.margin):grown(self.margin)
end

function Padding:arrange(frame)
  Widget.arrange(self, frame)
  self.child:arrange(frame:inset(self.margin))
end

function Padding:paint(orders)
  self.child:paint(orders)
end

function Padding:under(x, y)
  return self.frame:holds(x, y) and self.child:under(x, y) or nil
end

Border = class(Padding)

function Border:paint(orders)
  orders:add(Outline.new(self.frame))
  Padding.paint(self, orders)
end

local Container = class(Widget)

function Container:init()
  Widget.init(self)
  self.children = Series.new()
end

function Container:holding(child)
  self.children:add(child)
  return self
end

function Container:paint(orders)
  self.children:each(function(child) return child:paint(orders) end)
end

function Container:under(x, y)
  if not self.frame:holds(x, y) then return nil end
  return self.children:firstResult(function(child) return child:under(x, y) end)
end

local Column = class(Container)

function Column:measure(room)
  return self.children:fold(Extent.new(0, 0), function(total, child)
    return total:above(child:measure(room))
  end)
end

function Column:arrange(frame)
  Container.arrange(self, frame)
  self.children:fold(frame.y, function(y, child)
    child:arrange(Frame.new(frame.x, y, frame.width, child:measure(frame.width).height))
    return child.frame:bottom()
  end)
end

local Row = class(Container)

function Row:share(room)
  return math.floor(room / self.children:count())
end

function Row:measure(room)
  return self.children:fold(Extent.new(0, 0), function(total, child)
    return total:beside(child:measure(self:share(room)))
  end)
end

function Row:arrange(frame)
  Container.arrange(self, frame)
  self.children:fold(frame.x, function(x, child)
    child:arrange(Frame.new(x, frame.y, self:share(frame.width), frame.height))
    return child.frame:right()
  end)
end

local Flow = class(Container)

function Flow:pour(area, place)
  local last = Frame.new(area.x, area.y, 0, 0)
  local lowest = area.y
  self.children:each(function(child)
    local extent = child:measure(area.width)
    local fits = last:right() + extent.width <= area:right()
    last = fits and extent:placed(last:right(), last.y) or extent:placed(area.x, lowest)
    lowest = math.max(lowest, last:bottom())
    place(child, last)
  end)
  return Extent.new(area.width, lowest - area.y)
end

function Flow:measure(room)
  return self:pour(Frame.new(0, 0, room, 0), function(_child, _spot) return nil end)
end

function Flow:arrange(frame)
  Container.arrange(self, frame)
  self:pour(frame, function(child, spot) return child:arrange(spot) end)
end

local function makeTags()
  local tags = Flow.new()
  local count = 2 + random(6)
  for _ = 0, count - 1 do
    tags:holding(Label.new("tag " .. random(5000)):padded(2):bordered())
  end
  return tags
end

local function makeCard()
  local photo = Picture.new(Extent.new(100 + random(300), 120))
  local story = Column.new():holding(Label.new(("lorem ipsum "):rep(1 + random(12))))
  return Row.new():holding(photo):holding(story:holding(makeTags())):padded(6):bordered()
end

local function makePage()
  local columns = Row.new()
  for _ = 0, 2 do
    local feed = Column.new()
    for _ = 0, 14 do feed:holding(makeCard()) end
    columns:holding(feed:padded(4))
  end
  return Column.new():holding(Label.new("Today's stories"):padded(10)):holding(columns)
end

local page = makePage()
local inkUsed = 0
local touched = 0
for pass = 0, 699 do
  local across = 600 + pass * 37 % 900
  local viewport = Frame.new(0, pass * 53 % 1000, across, 800)
  local drawing = Series.new()
  page:arrange(page:measure(across):placed(0, 0))
  page:paint(drawing)
  inkUsed = inkUsed + drawing:fold(0, function(sum, order) return sum + order:ink(viewport) end)
  for _ = 0, 49 do
    local found = page:under(random(across), random(1500))
    if found ~= nil then touched = touched + found.frame.width end
  end
end
print(inkUsed, touched)
