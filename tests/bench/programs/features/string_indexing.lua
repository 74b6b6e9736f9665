-- Reading a string by position.
local text = ("the quick brown fox jumps over the lazy dog "):rep(40)
local doubled = 0
for _ = 0, 7999 do
  for i = 5, #text - 1 do
    if text:sub(i + 1, i + 1) == text:sub(i - 5 + 1, i - 5 + 1) then
      doubled = doubled + 1
    end
  end
end
print(doubled)
