-- A balanced search tree that is never changed: each insertion copies a path.
local function class(parent)
  local members = {}
  for name, member in pairs(parent or {}) do members[name] = member end
  members.__index = members
  function members.new(...)
    local self = setmetatable({}, members)
    if members.init then self:init(...) end
    return self
  end
  return members
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Node = class()

function Node:init(key, rank, left, right)
  self.key = key
  self.rank = rank
  self.left = left
  self.right = right
end

function Node:having(left, right)
  return Node.new(self.key, self.rank, left, right)
end

local function insert(node, key, rank)
  if node == nil then return Node.new(key, rank, nil, nil) end
  if key < node.key then
    local left = insert(node.left, key, rank)
    if left.rank > node.rank then
      return left:having(left.left, node:having(left.right, node.right))
    end
    return node:having(left, node.right)
  end
  local right = insert(node.right, key, rank)
  if right.rank > node.rank then
    return right:having(node:having(node.left, right.left), right.right)
  end
  return node:having(node.left, right)
end

local function depths(node, depth)
  if node == nil then return 0 end
  return depth + depths(node.left, depth + 1) + depths(node.right, depth + 1)
end

local total = 0
for _ = 0, 29 do
  local tree = nil
  for _ = 0, 4999 do
    tree = insert(tree, random(100000), random(100000))
  end
  total = total + depths(tree, 1)
end
print(total)
