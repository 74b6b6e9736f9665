-- A query engine: trees of operators pass rows on, and test them by trees of expressions.
local function concat(first, second)
  local result = {}
  for i = 1, #first do result[i] = first[i] end
  for i = 1, #second do result[#first + i] = second[i] end
  return result
end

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

local Constant, Product, Greater, Equal, Both, Selection, Projection, HashJoin, Grouping, Top

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Row = class()

function Row:init(cells)
  self.cells = cells
end

function Row:cell(index)
  return self.cells[index + 1]
end

function Row:joinedTo(other)
  return Row.new(concat(self.cells, other.cells))
end

local Bag = class()

function Bag:init()
  self.items = {}
end

function Bag:add(item)
  self.items[#self.items + 1] = item
  return self
end

function Bag:each(action)
  for _, item in ipairs(self.items) do action(item) end
end

function Bag:collect(transform)
  local result = Bag.new()
  self:each(function(item) return result:add(transform(item)) end)
  return result
end

function Bag:toRow()
  return Row.new(self.items)
end

local Index = class()

function Index:init(create)
  self.create = create
  self.buckets = {}
  self.order = Bag.new()
end

function Index:bucket(key)
  if not (self.buckets[key] ~= nil) then
    local create = self.create
    self.buckets[key] = create()
    self.order:add(key)
  end
  return self.buckets[key]
end

function Index:ifPresent(key, action)
  if (self.buckets[key] ~= nil) then action(self.buckets[key]) end
end

function Index:each(action)
  self.order:each(function(key) return action(key, self.buckets[key]) end)
end

local function bagOf(items)
  local bag = Bag.new()
  for _, item in ipairs(items) do bag:add(item) end
  return bag
end

-- Expressions
local Expression = class()

function Expression:times(other)
  return Product.new(self, other)
end

function Expression:above(value)
  return Greater.new(self, Constant.new(value))
end

function Expression:equals(value)
  return Equal.new(self, Constant.new(value))
end

function Expression:also(other)
  return Both.new(self, other)
end

local Column = class(Expression)

function Column:init(index)
  self.index = index
end

function Column:valueIn(row)
  return row:cell(self.index)
end

Constant = class(Expression)

function Constant:init(value)
  self.value = value
end

function Constant:valueIn(_row)
  return self.value
end

local Binary = class(Expression)

function Binary:init(left, right)
  self.left = left
  self.right = right
end

function Binary:valueIn(row)
  return self:combine(self.left:valueIn(row), self.right:valueIn(row))
end

Product = class(Binary)

function Product:combine(a, b)
  return a * b
end

Greater = class(Binary)

function Greater:combine(a, b)
  return a > b
end

Equal = class(Binary)

function Equal:combine(a, b)
  return a == b
end

Both = class(Binary)

function Both:valueIn(row)
  return self.left:valueIn(row) and self.right:valueIn(row)
end

-- Aggregates
local Count = class()

function Count:init()
  self.total = 0
end

function Count:accept(_row)
  self.total = self.total + 1
end

function Count:result()
  return self.total
end

local Sum = class(Count)

function Sum:init(expression)
  Count.init(self)
  self.expression = expression
end

function Sum:accept(row)
  self.total = self.total + self.expression:valueIn(row)
end

local Largest = class(Sum)

function Largest:accept(row)
  self.total = math.max(self.total, self.expression:valueIn(row))
end

local Mean = class()

function Mean:init(expression)
  self.sum = Sum.new(expression)
  self.count = Count.new()
end

function Mean:accept(row)
  self.sum:accept(row)
  self.count:accept(row)
end

function Mean:result()
  return math.floor(self.sum:result() / self.count:result())
end

-- Operators
local Plan = class()

function Plan:where(condition)
  return Selection.new(self, condition)
end

function Plan:select(expressions)
  return Projection.new(self, bagOf(expressions))
end

function Plan:joinOn(other, ours, theirs)
  return HashJoin.new(self, other, ours, theirs)
end

function Plan:groupBy(key, makeAggregates)
  return Grouping.new(self, key, makeAggregates)
end

function Plan:top(count, key)
  return Top.new(self, count, key)
end

function Plan:checksum()
  local sum = 0
  self:produce(function(row)
    for _, cell in ipairs(row.cells) do sum = (sum * 31 + cell) % 1000003 end
  end)
  return sum
end

local Table = class(Plan)

function Table:init()
  self.rows = Bag.new()
end

function Table:insert(cells)
  self.rows:add(Row.new(cells))
end

function Table:produce(consume)
  self.rows:each(consume)
end

Selection = class(Plan)

function Selection:init(source, condition)
  self.source = source
  self.condition = condition
end

function Selection:produce(consume)
  self.source:produce(function(row)
    if self.condition:valueIn(row) then consume(row) end
  end)
end

Projection = class(Plan)

function Projection:init(source, expressions)
  self.source = source
  self.expressions = expressions
end

function Projection:project(row)
  return self.expressions:collect(function(expression)
    return expression:valueIn(row)
  end):toRow()
end

function Projection:produce(consume)
  self.source:produce(function(row) return consume(self:project(row)) end)
end

HashJoin = class(Plan)

function HashJoin:init(left, right, leftKey, rightKey)
  self.left = left
  self.right = right
  self.leftKey = leftKey
  self.rightKey = rightKey
end

function HashJoin:buildIndex()
  local index = Index.new(function() return Bag.new() end)
  self.right:produce(function(row) index:bucket(self.rightKey:valueIn(row)):add(row) end)
  return index
end

function HashJoin:produce(consume)
  local index = self:buildIndex()
  self.left:produce(function(row)
    index:ifPresent(self.leftKey:valueIn(row), function(partners)
      partners:each(function(partner) return consume(row:joinedTo(partner)) end)
    end)
  end)
end

Grouping = class(Plan)

function Grouping:init(source, key, makeAggregates)
  self.source = source
  self.key = key
  self.makeAggregates = makeAggregates
end

function Grouping:produce(consume)
  local groups = Index.new(self.makeAggregates)
  self.source:produce(function(row)
    groups:bucket(self.key:valueIn(row)):each(function(aggregate)
      return aggregate:accept(row)
    end)
  end)
  groups:each(function(key, aggregates)
    local results = aggregates:collect(function(aggregate) return aggregate:result() end)
    consume(results:add(key):toRow())
  end)
end

Top = class(Plan)

function Top:init(source, count, key)
  self.source = source
  self.count = count
  self.key = key
end

function Top:outranks(row, other)
  return self.key:valueIn(row) > self.key:valueIn(other)
end

function Top:place(best, row)
  local position = #best
  while position > 0 and self:outranks(row, best[position]) do
    if position < self.count then best[position + 1] = best[position] end
    position = position - 1
  end
  if position < self.count then best[position + 1] = row end
end

function Top:produce(consume)
  local best = {}
  self.source:produce(function(row) return self:place(best, row) end)
  for _, row in ipairs(best) do consume(row) end
end

local function column(index)
  return Column.new(index)
end

local Shop = class()

function Shop:init()
  self.customers = Table.new()
  self.products = Table.new()
  self.orders = Table.new()
  local tiers = {"gold", "silver", "plain"}
  for id = 0, 199 do
    self.customers:insert({id, random(12), tiers[random(3) + 1]})
  end
  for id = 0, 79 do self.products:insert({id, 2 + random(60)}) end
  for id = 0, 1999 do
    self.orders:insert({id, random(200), random(80), 1 + random(9)})
  end
end

function Shop:pricedOrders()
  return self.orders:joinOn(self.products, column(2), column(0))
end

function Shop:bestCustomers(least)
  local cost = column(3):times(column(5))
  local large = self:pricedOrders():where(cost:above(least))
  local spending = large:groupBy(column(1), function()
    return bagOf({Sum.new(cost), Count.new()})
  end)
  return spending:top(10, column(0))
end

function Shop:regions(tier)
  local chosen = self.customers:where(column(2):equals(tier))
  local sales = self.orders:joinOn(chosen, column(1), column(0))
  return sales:groupBy(column(5), function()
    return bagOf({Mean.new(column(3)), Largest.new(column(2)), Count.new()})
  end)
end

function Shop:bulkOrders(least)
  local bulk = self.orders:where(column(3):above(least):also(column(2):above(10)))
  return bulk:select({column(0), column(3):times(Constant.new(12))})
end

local shop = Shop.new()
local total = 0
for round = 0, 99 do
  total = total + shop:bestCustomers(round % 90):checksum()
  total = total + shop:regions(round % 2 == 0 and "gold" or "plain"):checksum()
  total = total + shop:bulkOrders(round % 7):checksum()
end
print(total)
