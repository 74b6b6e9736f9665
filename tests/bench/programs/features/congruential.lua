-- A linear congruential generator, whose products need more than 32 bits.
local state = 1

local function next()
  state = (state * 1664525 + 1013904223) % 4294967296
  return state / 4294967296
end

local hits = 0
for _ = 0, 2999999 do if next() < 0.25 then hits = hits + 1 end end
print(hits, state)
