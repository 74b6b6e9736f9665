-- Wraps a text to several widths, and justifies each line.
local function split(text, separator)
  local pieces = {}
  for piece in text:gmatch("[^" .. separator .. "]+") do pieces[#pieces + 1] = piece end
  return pieces
end

local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
  return result
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local vocabulary = split("a pot of green tea should steep briefly in water that has cooled", " ")

local function makeText(count)
  local words = {}
  for _ = 0, count - 1 do
    words[#words + 1] = vocabulary[random(#vocabulary) + 1]
  end
  return table.concat(words, " ")
end

local function justify(words, spare)
  local text = words[1]
  for i = 1, #words - 1 do
    local extra = math.floor(spare / (#words - i))
    spare = spare - extra
    text = text .. (" "):rep(1 + extra) .. words[i + 1]
  end
  return text
end

local function wrap(text, width)
  local lines = {}
  local line = {}
  local used = -1
  for _, word in ipairs(split(text, " ")) do
    if used + 1 + #word > width then
      lines[#lines + 1] = justify(line, width - used)
      line = {}
      used = -1
    end
    line[#line + 1] = word
    used = used + 1 + #word
  end
  lines[#lines + 1] = table.concat(line, " ")
  return lines
end

local essay = makeText(2000)
local total = 0
for round = 0, 399 do
  local lines = wrap(essay, 30 + round % 50)
  total = total + #table.concat(lines, "\n") + #filter(lines, function(line)
    return (line:find("tea", 1, true) == 1)
  end)
end
print(total)
