-- Suggests the ends of words, from a tree of their letters.
local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
  return result
end

local function reduce(items, combine, seed)
  local total = seed or items[1]
  for i = seed and 1 or 2, #items do total = combine(total, items[i]) end
  return total
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local syllables = {"ka", "ri", "mo", "sen", "ta", "lu", "kin", "ro", "me"}

local function makeWord()
  local text = ""
  local count = 2 + random(3)
  for _ = 0, count - 1 do text = text .. syllables[random(9) + 1] end
  return text
end

local function makeNode()
  return {uses = 0, children = {}}
end

local function descend(root, word)
  local node = root
  for i = 0, #word - 1 do
    local letter = word:sub(i + 1, i + 1)
    if not (node.children[letter] ~= nil) then node.children[letter] = makeNode() end
    node = node.children[letter]
  end
  return node
end

local function gather(node, prefix, found)
  if node.uses > 0 then
    found[#found + 1] = {word = prefix, uses = node.uses}
  end
  for letter, child in pairs(node.children) do gather(child, prefix .. letter, found) end
  return found
end

local total = 0
for _ = 0, 69 do
  local tree = makeNode()
  for _ = 0, 1999 do
    local leaf = descend(tree, makeWord())
    leaf.uses = leaf.uses + 1
  end
  for _, typed in ipairs(syllables) do
    local common = filter(gather(descend(tree, typed), typed, {}), function(entry)
      return entry.uses > 1
    end)
    total = total + reduce(common, function(sum, entry)
      return sum + #entry.word * entry.uses
    end, 0)
  end
end
print(total)
