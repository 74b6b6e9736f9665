-- Turns lightly marked text into HTML.
local function split(text, separator)
  local pieces = {}
  for piece in text:gmatch("[^" .. separator .. "]+") do pieces[#pieces + 1] = piece end
  return pieces
end

local function map(items, transform)
  local result = {}
  for i = 1, #items do result[i] = transform(items[i], i - 1) end
  return result
end

local function inline(line)
  local text = ""
  local bold = false
  for i = 0, #line - 1 do
    local letter = line:sub(i + 1, i + 1)
    if letter == "*" then
      text = text .. (bold and "</b>" or "<b>")
      bold = not bold
    elseif letter == "&" then
      text = text .. "&amp;"
    else
      text = text .. letter
    end
  end
  return text
end

local function blockOf(line)
  if (line:find("# ", 1, true) == 1) then return {tag = "h1", content = line:sub(3)} end
  if (line:find("- ", 1, true) == 1) then return {tag = "li", content = line:sub(3)} end
  return {tag = "p", content = line}
end

local function render(source)
  local parts = {}
  local inList = false
  for _, block in ipairs(map(split(source, "\n"), blockOf)) do
    local isItem = block.tag == "li"
    if isItem ~= inList then parts[#parts + 1] = isItem and "<ul>" or "</ul>" end
    inList = isItem
    parts[#parts + 1] = "<" .. block.tag .. ">" .. inline(block.content) .. "</" .. block.tag .. ">"
  end
  return table.concat(parts, "\n")
end

local function makeNote(day)
  local lines = {"# Day " .. day}
  for i = 0, 11 do
    lines[#lines + 1] = "We walked *" .. day * i % 23 .. " miles* before the rain & wind came."
    lines[#lines + 1] = "- bread & cheese for " .. i
    lines[#lines + 1] = "- a *very* large flask"
  end
  return table.concat(lines, "\n")
end

local total = 0
for day = 0, 2999 do total = total + #render(makeNote(day)) end
print(total)
