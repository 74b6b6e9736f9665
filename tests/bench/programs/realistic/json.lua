local byte, find, sub = string.byte, string.find, string.sub
local QUOTE, COMMA, BRACKET, BRACE = byte('",[{', 1, 4)

local function value(text, at)
  local char = byte(text, at)
  if char == QUOTE then
    local stop = find(text, '"', at + 1, true)
    return sub(text, at + 1, stop - 1), stop + 1
  elseif char == BRACKET then
    local items, count = {}, 0
    repeat
      count = count + 1
      items[count], at = value(text, at + 1)
    until byte(text, at) ~= COMMA
    return items, at + 1
  elseif char == BRACE then
    local fields, key = {}, nil
    repeat
      key, at = value(text, at + 1)
      fields[key], at = value(text, at + 1)
    until byte(text, at) ~= COMMA
    return fields, at + 1
  end
  local _, last = find(text, "^[%d.-]+", at)
  return tonumber(sub(text, at, last)), last + 1
end

local rows = {}
for i = 0, 499 do
  rows[i + 1] = string.format(
    '{"id":%d,"name":"user %d","scores":[%d,-2.5,%d],"home":{"city":"Kyoto"}}', i, i, i % 7, i * 3)
end
local text = "[" .. table.concat(rows, ",") .. "]"
local total = 0
for _ = 1, 60 do
  for _, user in ipairs((value(text, 1))) do
    total = total + user.id + #user.name + user.scores[3] + #user.home.city
  end
end
print(total)
