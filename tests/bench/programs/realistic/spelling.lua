local byte = string.byte

local function distance(a, b)
  local length = #b
  local letters, previous = { byte(b, 1, length) }, {}
  for j = 1, length + 1 do previous[j] = j - 1 end
  for i = 1, #a do
    local current, letter = { i }, byte(a, i)
    for j = 1, length do
      local least = letter == letters[j] and previous[j] or previous[j] + 1
      local deleted, inserted = previous[j + 1] + 1, current[j] + 1
      if deleted < least then least = deleted end
      if inserted < least then least = inserted end
      current[j + 1] = least
    end
    previous = current
  end
  return previous[length + 1]
end

local syllables = { "ka", "mi", "ro", "tan", "shi", "ne", "yu", "dor" }
local seed = 11
local function randomWord()
  local word = ""
  for _ = 1, 4 do
    seed = seed * 16807 % 2147483647
    word = word .. syllables[seed % 8 + 1]
  end
  return word
end

local dictionary = {}
for i = 1, 500 do dictionary[i] = randomWord() end
local total = 0
for _ = 1, 60 do
  local typed, nearest = randomWord() .. "s", math.huge
  for i = 1, #dictionary do nearest = math.min(nearest, distance(typed, dictionary[i])) end
  total = total + nearest
end
print(total)
