-- A simulator of logic circuits, which runs a counter that feeds an accumulator.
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

local Bundle = class()

function Bundle:init()
  self.items = {}
end

function Bundle:count()
  return #self.items
end

function Bundle:add(item)
  self.items[#self.items + 1] = item
  return self
end

function Bundle:item(index)
  return self.items[index + 1]
end

function Bundle:each(action)
  for _, item in ipairs(self.items) do action(item) end
end

function Bundle:fold(start, combine)
  local total = start
  for _, item in ipairs(self.items) do total = combine(total, item) end
  return total
end

function Bundle:all(test)
  for _, item in ipairs(self.items) do if not test(item) then return false end end
  return true
end

function Bundle:any(test)
  return not self:all(function(item) return not test(item) end)
end

local function generate(count, make)
  local bundle = Bundle.new()
  for i = 0, count - 1 do bundle:add(make(i)) end
  return bundle
end

local function pairOf(first, second)
  return Bundle.new():add(first):add(second)
end

local Transition = class()

function Transition:init(wire, level)
  self.wire = wire
  self.level = level
end

function Transition:apply()
  self.wire:drive(self.level)
end

local Timeline = class()

function Timeline:init()
  self.slots = generate(8, function(_i) return Bundle.new() end)
  self.now = 0
  self.waiting = 0
end

function Timeline:schedule(delay, transition)
  self.slots:item((self.now + delay) % 8):add(transition)
  self.waiting = self.waiting + 1
end

function Timeline:advance()
  self.now = self.now + 1
  local due = self.slots:item(self.now % 8)
  self.slots.items[self.now % 8 + 1] = Bundle.new()
  self.waiting = self.waiting - due:count()
  due:each(function(transition) return transition:apply() end)
end

function Timeline:settle()
  while self.waiting > 0 do
    self:advance()
  end
end

local Wire = class()

function Wire:init()
  self.high = false
  self.readers = Bundle.new()
end

function Wire:bit()
  return self.high and 1 or 0
end

function Wire:connect(reader)
  self.readers:add(reader)
end

function Wire:drive(level)
  if level ~= self.high then
    self.high = level
    self.readers:each(function(reader) return reader:notice(self) end)
  end
end

local Bus = class()

function Bus:init(wires)
  self.wires = wires
end

function Bus:width()
  return self.wires:count()
end

function Bus:wire(index)
  return self.wires:item(index)
end

function Bus:read()
  local sum = self.wires:fold({value = 0, weight = 1}, function(total, wire)
    return {
      value = total.value + total.weight * wire:bit(),
      weight = total.weight * 2
    }
  end)
  return sum.value
end

-- Parts
local Gate = class()

function Gate:init(inputs)
  self.inputs = inputs
  self.output = Wire.new()
  self.timeline = nil
end

function Gate:delay()
  return 2
end

function Gate:mount(timeline)
  self.timeline = timeline
  self.inputs:each(function(wire) return wire:connect(self) end)
  self:notice(nil)
  return self.output
end

function Gate:notice(_wire)
  self.timeline:schedule(self:delay(), Transition.new(self.output, self:level()))
end

local AndGate = class(Gate)

function AndGate:level()
  return self.inputs:all(function(wire) return wire.high end)
end

local NandGate = class(AndGate)

function NandGate:delay()
  return 1
end

function NandGate:level()
  return not AndGate.level(self)
end

local OrGate = class(Gate)

function OrGate:level()
  return self.inputs:any(function(wire) return wire.high end)
end

local XorGate = class(Gate)

function XorGate:delay()
  return 3
end

function XorGate:level()
  return self.inputs:fold(0, function(ones, wire) return ones + wire:bit() end) % 2 == 1
end

local FlipFlop = class()

function FlipFlop:init(timeline, clock)
  self.timeline = timeline
  self.data = nil
  self.output = Wire.new()
  clock:connect(self)
end

function FlipFlop:notice(clock)
  if clock.high then
    self.timeline:schedule(1, Transition.new(self.output, self.data.high))
  end
end

local Probe = class()

function Probe:init(wire)
  self.edges = 0
  wire:connect(self)
end

function Probe:notice(_wire)
  self.edges = self.edges + 1
end

local Register = class()

function Register:init(board, width)
  self.cells = generate(width, function(_i)
    return FlipFlop.new(board.timeline, board.clock)
  end)
  self.output = Bus.new(generate(width, function(i) return self.cells:item(i).output end))
end

function Register:feed(bus)
  for i = 0, bus:width() - 1 do self.cells:item(i).data = bus:wire(i) end
end

local Board = class()

function Board:init()
  self.timeline = Timeline.new()
  self.clock = Wire.new()
  self.ground = Wire.new()
  self.supply = self:inverse(self.ground)
end

function Board:place(gate)
  return gate:mount(self.timeline)
end

function Board:inverse(a)
  return self:place(NandGate.new(Bundle.new():add(a)))
end

function Board:both(a, b)
  return self:place(AndGate.new(pairOf(a, b)))
end

function Board:either(a, b)
  return self:place(OrGate.new(pairOf(a, b)))
end

function Board:differ(a, b)
  return self:place(XorGate.new(pairOf(a, b)))
end

function Board:halfAdder(a, b)
  return {sum = self:differ(a, b), carry = self:both(a, b)}
end

function Board:fullAdder(a, b, carry)
  local first = self:halfAdder(a, b)
  local second = self:halfAdder(first.sum, carry)
  return {sum = second.sum, carry = self:either(first.carry, second.carry)}
end

function Board:adder(a, b)
  local carry = self.ground
  return Bus.new(generate(a:width(), function(i)
    local stage = self:fullAdder(a:wire(i), b:wire(i), carry)
    carry = stage.carry
    return stage.sum
  end))
end

function Board:selector(choice, a, b)
  local other = self:inverse(choice)
  return Bus.new(generate(a:width(), function(i)
    return self:either(self:both(choice, a:wire(i)), self:both(other, b:wire(i)))
  end))
end

function Board:negated(bus)
  return Bus.new(generate(bus:width(), function(i) return self:inverse(bus:wire(i)) end))
end

function Board:constant(width, value)
  return Bus.new(generate(width, function(_i)
    local odd = value % 2 == 1
    value = math.floor(value / 2)
    return odd and self.supply or self.ground
  end))
end

function Board:tick()
  self.timeline:settle()
  self.clock:drive(true)
  self.timeline:settle()
  self.clock:drive(false)
end

local bench = Board.new()
local counter = Register.new(bench, 16)
local accumulator = Register.new(bench, 16)
counter:feed(bench:adder(counter.output, bench:constant(16, 1237)))
local operand = bench:selector(counter.output:wire(2), counter.output, bench:negated(counter.output))
accumulator:feed(bench:adder(accumulator.output, operand))
local probes = generate(16, function(i) return Probe.new(accumulator.output:wire(i)) end)
local checksum = 0
for _ = 0, 4999 do
  bench:tick()
  checksum = (checksum * 31 + accumulator.output:read()) % 1000003
end
print(checksum, bench.timeline.now, probes:fold(0, function(edges, probe)
  return edges + probe.edges
end))
