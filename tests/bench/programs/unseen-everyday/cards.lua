-- Deals hands of cards, and names each by the first rule that it meets.
local function slice(items, from, to)
  local result = {}
  for i = from + 1, to or #items do result[i - from] = items[i] end
  return result
end

local function values(entries)
  local result = {}
  for _, value in pairs(entries) do result[#result + 1] = value end
  return result
end

local function sorted(items, less)
  local result = {}
  for i = 1, #items do result[i] = items[i] end
  table.sort(result, less)
  return result
end

local function every(items, test)
  for i = 1, #items do
    if not test(items[i]) then return false end
  end
  return true
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function makeDeck()
  local cards = {}
  for _, suit in ipairs({"clubs", "diamonds", "hearts", "spades"}) do
    for rank = 2, 14 do cards[#cards + 1] = {suit = suit, rank = rank} end
  end
  return cards
end

local function deal(cards)
  for i = 0, 4 do
    local j = i + random(52 - i)
    local held = cards[i + 1]
    cards[i + 1] = cards[j + 1]
    cards[j + 1] = held
  end
  return slice(cards, 0, 5)
end

local function groupsOf(hand)
  local counts = {}
  for _, card in ipairs(hand) do counts[card.rank] = (counts[card.rank] or 0) + 1 end
  return table.concat(sorted(values(counts), function(a, b) return b < a end), "")
end

local function pattern(name, wanted)
  return {name = name, test = function(_hand, groups) return groups == wanted end}
end

local rules = {
  {
    name = "flush",
    test = function(hand, _groups)
      return every(hand, function(card) return card.suit == hand[1].suit end)
    end
  },
  pattern("full house", "32"),
  pattern("three", "311"),
  pattern("two pairs", "221"),
  pattern("pair", "2111")
}

local function classify(hand)
  local groups = groupsOf(hand)
  for _, rule in ipairs(rules) do
    local test = rule.test
    if test(hand, groups) then return rule.name end
  end
  return "other"
end

local deck = makeDeck()
local seen = {}
for _ = 0, 99999 do
  local kind = classify(deal(deck))
  seen[kind] = (seen[kind] or 0) + 1
end
print(seen["pair"], seen["two pairs"], seen["flush"], seen["other"])
