local sub = string.sub

local function compress(text, alphabet)
  local codes, known, packed, count = {}, #alphabet, {}, 0
  for i = 1, known do codes[sub(alphabet, i, i)] = i end
  local phrase = ""
  for i = 1, #text do
    local letter = sub(text, i, i)
    local longer = phrase .. letter
    if codes[longer] then
      phrase = longer
    else
      count, known = count + 1, known + 1
      packed[count] = codes[phrase]
      codes[longer] = known
      phrase = letter
    end
  end
  packed[count + 1] = codes[phrase]
  return packed
end

local function expand(packed, alphabet)
  local phrases, known = {}, #alphabet
  for i = 1, known do phrases[i] = sub(alphabet, i, i) end
  local previous = phrases[packed[1]]
  local parts = { previous }
  for i = 2, #packed do
    local phrase = phrases[packed[i]] or previous .. sub(previous, 1, 1)
    parts[i] = phrase
    known = known + 1
    phrases[known] = previous .. sub(phrase, 1, 1)
    previous = phrase
  end
  return table.concat(parts)
end

local alphabet = "abcdefghijklmnopqrstuvwxyz "
local vocabulary, words, seed = {}, {}, 5
for word in string.gmatch("the leaves steep in hot water until green tea is ready to pour", "%a+") do
  vocabulary[#vocabulary + 1] = word
end
for i = 1, 20000 do
  seed = seed * 16807 % 2147483647
  words[i] = vocabulary[seed % #vocabulary + 1]
end
local text = table.concat(words, " ")
local total = 0
for _ = 1, 20 do
  local packed = compress(text, alphabet)
  if expand(packed, alphabet) == text then total = total + #packed end
end
print(total)
