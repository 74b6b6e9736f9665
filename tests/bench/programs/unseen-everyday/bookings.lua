-- Books meetings into the first room that is large enough and free.
local function some(items, test)
  for i = 1, #items do
    if test(items[i]) then return true end
  end
  return false
end

local function find(items, test)
  for i = 1, #items do
    if test(items[i]) then return items[i] end
  end
  return nil
end

local function reduce(items, combine, seed)
  local total = seed or items[1]
  for i = seed and 1 or 2, #items do total = combine(total, items[i]) end
  return total
end

local function size(entries)
  local count = 0
  for _ in pairs(entries) do count = count + 1 end
  return count
end

local function map(items, transform)
  local result = {}
  for i = 1, #items do result[i] = transform(items[i], i - 1) end
  return result
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function overlaps(a, b)
  return a.day == b.day and a.start < b.finish and b.start < a.finish
end

local function makeRequest()
  local start = 8 + random(9)
  local day = random(5)
  local finish = start + 1 + random(3)
  return {day = day, start = start, finish = finish, people = 2 + random(14)}
end

local function book(rooms, request)
  local free = find(rooms, function(room)
    return room.seats >= request.people and not some(room.meetings, function(meeting)
      return overlaps(meeting, request)
    end)
  end)
  if free then
    free.meetings[#free.meetings + 1] = request
    return free.name .. " at " .. request.start .. ":00"
  end
  return "refused"
end

local function hoursUsed(room)
  return reduce(room.meetings, function(sum, meeting)
    return sum + meeting.finish - meeting.start
  end, 0)
end

local total = 0
for _ = 0, 599 do
  local office = {}
  for i = 0, 11 do
    office[#office + 1] = {name = "Room " .. i, seats = 4 + i, meetings = {}}
  end
  local replies = {}
  for _ = 0, 299 do
    local reply = book(office, makeRequest())
    replies[reply] = (replies[reply] or 0) + 1
  end
  total = total + (replies["refused"] or 0) + size(replies)
  for _, hours in ipairs(map(office, hoursUsed)) do total = total + hours end
end
print(total)
