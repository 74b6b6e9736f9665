-- A simulated computer: jobs of several kinds share processors and a disk, under four policies.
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

local Heap = class()

function Heap:init(before)
  self.before = before
  self.items = {}
end

function Heap:isEmpty()
  return #self.items == 0
end

function Heap:precedes(i, j)
  local before = self.before
  return j < #self.items and i < #self.items and before(self.items[i + 1], self.items[j + 1])
end

function Heap:swap(i, j)
  local held = self.items[i + 1]
  self.items[i + 1] = self.items[j + 1]
  self.items[j + 1] = held
end

function Heap:add(item)
  self.items[#self.items + 1] = item
  local child = #self.items - 1
  while child > 0 do
    local parent = math.floor((child - 1) / 2)
    if not self:precedes(child, parent) then break end
    self:swap(child, parent)
    child = parent
  end
end

function Heap:take()
  self:swap(0, #self.items - 1)
  local first = table.remove(self.items)
  local parent = 0
  while true do
    local child = parent * 2 + 1
    if self:precedes(child + 1, child) then child = child + 1 end
    if not self:precedes(child, parent) then break end
    self:swap(child, parent)
    parent = child
  end
  return first
end

local Queue = class()

function Queue:init()
  self.front = nil
  self.back = nil
end

function Queue:isEmpty()
  return self.front == nil
end

function Queue:add(item)
  local link = {item = item, next = nil}
  if self:isEmpty() then
    self.front = link
  else
    self.back.next = link
  end
  self.back = link
end

function Queue:take()
  local link = self.front
  self.front = link.next
  return link.item
end

local Series = class()

function Series:init()
  self.samples = {}
end

function Series:add(sample)
  self.samples[#self.samples + 1] = sample
end

function Series:where(test)
  local result = Series.new()
  for _, sample in ipairs(self.samples) do if test(sample) then result:add(sample) end end
  return result
end

function Series:sum(measure)
  local total = 0
  for _, sample in ipairs(self.samples) do total = total + measure(sample) end
  return total
end

-- Jobs
local Job = class()

function Job:init(id, arrival, work)
  self.id = id
  self.arrival = arrival
  self.left = work
end

function Job:isDone()
  return self.left <= 0
end

function Job:burst()
  return self.left
end

function Job:priority()
  return 2
end

function Job:usesDisk()
  return false
end

function Job:advance(time)
  self.left = self.left - time
end

function Job:ranksBefore(other, key)
  return key(self) == key(other) and self.id < other.id or key(self) < key(other)
end

local Editor = class(Job)

function Editor:burst()
  return math.min(self.left, 2)
end

function Editor:priority()
  return 0
end

local Backup = class(Job)

function Backup:burst()
  return math.min(self.left, 5)
end

function Backup:priority()
  return 3
end

function Backup:usesDisk()
  return true
end

local Build = class(Job)

function Build:init(id, arrival, work)
  Job.init(self, id, arrival, work)
  self.stage = 0
end

function Build:burst()
  return math.min(self.left, 4 + self.stage)
end

function Build:usesDisk()
  return self.stage % 2 == 1
end

function Build:advance(time)
  Job.advance(self, time)
  self.stage = self.stage + 1
end

-- Policies
local FirstCome = class()

function FirstCome:init()
  self.ready = Queue.new()
end

function FirstCome:turnFor(job)
  return job:burst()
end

local RoundRobin = class(FirstCome)

function RoundRobin:turnFor(job)
  return math.min(job:burst(), 3)
end

local Ranked = class()

function Ranked:init(key)
  self.ready = Heap.new(function(a, b) return a:ranksBefore(b, key) end)
end

function Ranked:turnFor(job)
  return math.min(job:burst(), 8)
end

-- Events
local Arrival = class()

function Arrival:init(job)
  self.job = job
end

function Arrival:happen(machine)
  machine:admit(self.job)
end

local TurnEnd = class()

function TurnEnd:init(job, time)
  self.job = job
  self.time = time
end

function TurnEnd:happen(machine)
  self.job:advance(self.time)
  machine.idle = machine.idle + 1
  if self.job:isDone() then
    machine:retire(self.job)
  elseif self.job:usesDisk() then
    machine.disk:request(self.job)
  else
    machine.policy.ready:add(self.job)
  end
  machine:dispatch()
end

local TransferEnd = class()

function TransferEnd:init(job)
  self.job = job
end

function TransferEnd:happen(machine)
  machine.disk:release()
  machine:admit(self.job)
end

local Source = class()

function Source:init(remaining)
  self.remaining = remaining
end

function Source:makeJob(now)
  local kind = random(4)
  local work = 4 + random(24)
  if kind == 0 then return Editor.new(self.remaining, now, work) end
  if kind == 1 then return Backup.new(self.remaining, now, work) end
  if kind == 2 then return Build.new(self.remaining, now, work) end
  return Job.new(self.remaining, now, work)
end

function Source:happen(machine)
  machine.clock:after(1, Arrival.new(self:makeJob(machine.clock.now)))
  if self.remaining > 1 then
    machine.clock:after(1 + random(8), Source.new(self.remaining - 1))
  end
end

local Clock = class()

function Clock:init()
  self.now = 0
  self.serial = 0
  self.pending = Heap.new(function(a, b)
    return a.time == b.time and a.serial < b.serial or a.time < b.time
  end)
end

function Clock:after(delay, event)
  self.serial = self.serial + 1
  self.pending:add({time = self.now + delay, serial = self.serial, event = event})
end

function Clock:run(handle)
  while not self.pending:isEmpty() do
    local entry = self.pending:take()
    self.now = entry.time
    handle(entry.event)
  end
end

local Disk = class()

function Disk:init(clock)
  self.clock = clock
  self.waiting = Queue.new()
  self.busy = false
end

function Disk:request(job)
  self.waiting:add(job)
  self:serve()
end

function Disk:release()
  self.busy = false
  self:serve()
end

function Disk:serve()
  if not self.busy and not self.waiting:isEmpty() then
    self.busy = true
    self.clock:after(1 + random(4), TransferEnd.new(self.waiting:take()))
  end
end

local Machine = class()

function Machine:init(policy, processors)
  self.policy = policy
  self.idle = processors
  self.clock = Clock.new()
  self.disk = Disk.new(self.clock)
  self.finished = Series.new()
end

function Machine:admit(job)
  self.policy.ready:add(job)
  self:dispatch()
end

function Machine:dispatch()
  while self.idle > 0 and not self.policy.ready:isEmpty() do
    local job = self.policy.ready:take()
    local time = self.policy:turnFor(job)
    self.idle = self.idle - 1
    self.clock:after(time, TurnEnd.new(job, time))
  end
end

function Machine:retire(job)
  self.finished:add({priority = job:priority(), wait = self.clock.now - job.arrival})
end

function Machine:simulate(jobs)
  self.clock:after(0, Source.new(jobs))
  self.clock:run(function(event) return event:happen(self) end)
  return self.finished
end

local waited = 0
local urgent = 0
for _ = 0, 39 do
  local policies = {
    FirstCome.new(),
    RoundRobin.new(),
    Ranked.new(function(job) return job.left end),
    Ranked.new(function(job) return job:priority() end)
  }
  for _, policy in ipairs(policies) do
    local finished = Machine.new(policy, 4):simulate(500)
    waited = waited + finished:sum(function(sample) return sample.wait end)
    urgent = urgent + finished:where(function(sample)
      return sample.priority == 0
    end):sum(function(sample)
      return sample.wait
    end)
  end
end
print(waited, urgent)
