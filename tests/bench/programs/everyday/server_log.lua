-- Parses the lines of a log, and reports on each path.
local function split(text, separator)
  local pieces = {}
  for piece in text:gmatch("[^" .. separator .. "]+") do pieces[#pieces + 1] = piece end
  return pieces
end

local function values(entries)
  local result = {}
  for _, value in pairs(entries) do result[#result + 1] = value end
  return result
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

local paths = {"/", "/shop", "/shop/tea", "/basket", "/help", "/account"}

local function makeLine()
  local status = random(20) == 0 and 500 or 200
  local user = random(300)
  local path = paths[random(6) + 1]
  return "user" .. user .. " " .. path .. " " .. status .. " " .. random(900)
end

local function parse(line)
  local fields = split(line, " ")
  return {
    user = fields[1],
    path = fields[2],
    status = tonumber(fields[3]),
    time = tonumber(fields[4])
  }
end

local function summarise(requests)
  local byPath = {}
  for _, request in ipairs(requests) do
    if not (byPath[request.path] ~= nil) then
      byPath[request.path] = {hits = 0, errors = 0, time = 0, users = {}}
    end
    local entry = byPath[request.path]
    entry.hits = entry.hits + 1
    entry.time = entry.time + request.time
    entry.users[request.user] = true
    if request.status >= 500 then entry.errors = entry.errors + 1 end
  end
  return values(byPath)
end

local total = 0
for _ = 0, 49 do
  local lines = {}
  for _ = 0, 1999 do lines[#lines + 1] = makeLine() end
  for _, summary in ipairs(summarise(map(lines, parse))) do
    total = total + math.floor(summary.time / summary.hits) + summary.errors + size(summary.users)
  end
end
print(total)
