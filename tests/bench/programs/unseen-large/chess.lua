-- A game of chess on a small board, played by a search with pruning.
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

local side = 6

local Square = class()

function Square:init(file, rank)
  self.file = file
  self.rank = rank
end

function Square:index()
  return self.rank * side + self.file
end

function Square:onBoard()
  return self.file >= 0 and self.file < side and self.rank >= 0 and self.rank < side
end

function Square:centrality()
  return math.min(self.file, side - 1 - self.file) + math.min(self.rank, side - 1 - self.rank)
end

function Square:moved(step)
  return Square.new(self.file + step.file, self.rank + step.rank)
end

local Collection = class()

function Collection:init()
  self.items = {}
end

function Collection:add(item)
  self.items[#self.items + 1] = item
  return self
end

function Collection:each(action)
  for _, item in ipairs(self.items) do action(item) end
end

function Collection:stopAt(test)
  for _, item in ipairs(self.items) do if test(item) then break end end
end

function Collection:sum(measure)
  local total = 0
  self:each(function(item) total = total + measure(item) end)
  return total
end

function Collection:promoting(test)
  local first = Collection.new()
  local later = Collection.new()
  self:each(function(item)
    if test(item) then
      first:add(item)
    else
      later:add(item)
    end
  end)
  later:each(function(item) return first:add(item) end)
  return first
end

local function turnsOf(file, rank)
  local steps = Collection.new()
  steps:add(Square.new(file, rank)):add(Square.new(-rank, file))
  return steps:add(Square.new(-file, -rank)):add(Square.new(rank, -file))
end

local straight = turnsOf(1, 0)
local diagonal = turnsOf(1, 1)
local leftLeaps = turnsOf(1, 2)
local rightLeaps = turnsOf(2, 1)

-- Moves
local Move = class()

function Move:init(piece, target)
  self.piece = piece
  self.origin = piece.square
  self.target = target
end

function Move:isForcing()
  return false
end

function Move:make(board)
  board:relocate(self.piece, self.target)
end

function Move:unmake(board)
  board:relocate(self.piece, self.origin)
end

local Capture = class(Move)

function Capture:init(piece, victim)
  Move.init(self, piece, victim.square)
  self.victim = victim
end

function Capture:isForcing()
  return true
end

function Capture:make(board)
  self.victim.taken = true
  Move.make(self, board)
end

function Capture:unmake(board)
  Move.unmake(self, board)
  self.victim.taken = false
  board:put(self.victim)
end

-- Pieces
local Vacancy = class()

function Vacancy:init()
  self.colour = 0
end

function Vacancy:approach(piece, square, moves)
  moves:add(Move.new(piece, square))
  return true
end

local Piece = class()

function Piece:init(colour, square)
  self.colour = colour
  self.square = square
  self.taken = false
end

function Piece:approach(piece, _square, moves)
  if piece.colour ~= self.colour then moves:add(Capture.new(piece, self)) end
  return false
end

function Piece:score()
  return self.taken and 0 or self.colour * (self:worth() + self:placement())
end

function Piece:placement()
  return self.square:centrality() * 3
end

function Piece:reach(board, square, moves)
  return square:onBoard() and board:occupant(square):approach(self, square, moves)
end

function Piece:leap(board, steps, moves)
  steps:each(function(step)
    return self:reach(board, self.square:moved(step), moves)
  end)
end

function Piece:slide(board, steps, moves)
  steps:each(function(step)
    local square = self.square:moved(step)
    while self:reach(board, square, moves) do
      square = square:moved(step)
    end
  end)
end

local Pawn = class(Piece)

function Pawn:worth()
  return 100
end

function Pawn:placement()
  return (self.colour == 1 and self.square.rank or side - 1 - self.square.rank) * 8
end

function Pawn:stepOnto(board, file, colour, moves)
  local square = self.square:moved(Square.new(file, self.colour))
  if square:onBoard() and board:occupant(square).colour == colour then
    self:reach(board, square, moves)
  end
end

function Pawn:addMoves(board, moves)
  self:stepOnto(board, 0, 0, moves)
  self:stepOnto(board, -1, -self.colour, moves)
  self:stepOnto(board, 1, -self.colour, moves)
end

local Knight = class(Piece)

function Knight:worth()
  return 300
end

function Knight:addMoves(board, moves)
  self:leap(board, leftLeaps, moves)
  self:leap(board, rightLeaps, moves)
end

local Rook = class(Piece)

function Rook:worth()
  return 500
end

function Rook:addMoves(board, moves)
  self:slide(board, straight, moves)
end

local Queen = class(Rook)

function Queen:worth()
  return 900
end

function Queen:addMoves(board, moves)
  Rook.addMoves(self, board, moves)
  self:slide(board, diagonal, moves)
end

local King = class(Piece)

function King:worth()
  return 20000
end

function King:placement()
  return -Piece.placement(self)
end

function King:addMoves(board, moves)
  self:leap(board, straight, moves)
  self:leap(board, diagonal, moves)
end

local Board = class()

function Board:init()
  self.vacancy = Vacancy.new()
  self.cells = {}
  self.pieces = Collection.new()
  for _ = 0, side * side - 1 do self.cells[#self.cells + 1] = self.vacancy end
  self:lineUp(1, 0)
  self:lineUp(-1, side - 1)
end

function Board:lineUp(colour, rank)
  local kinds = {Rook, Knight, Queen, King, Knight, Rook}
  for file = 0, side - 1 do
    local kind = kinds[file + 1]
    self:enlist(kind.new(colour, Square.new(file, rank)))
    self:enlist(Pawn.new(colour, Square.new(file, rank + colour)))
  end
end

function Board:enlist(piece)
  self.pieces:add(piece)
  self:put(piece)
end

function Board:occupant(square)
  return self.cells[square:index() + 1]
end

function Board:put(piece)
  self.cells[piece.square:index() + 1] = piece
end

function Board:relocate(piece, square)
  self.cells[piece.square:index() + 1] = self.vacancy
  piece.square = square
  self:put(piece)
end

function Board:movesFor(colour)
  local moves = Collection.new()
  self.pieces:each(function(piece)
    if piece.colour == colour and not piece.taken then
      piece:addMoves(self, moves)
    end
  end)
  return moves:promoting(function(move) return move:isForcing() end)
end

function Board:balance()
  return self.pieces:sum(function(piece) return piece:score() end)
end

local Player = class()

function Player:init(board)
  self.board = board
  self.positions = 0
end

function Player:search(colour, depth, floor, ceiling)
  self.positions = self.positions + 1
  if depth == 0 then
    return {move = nil, value = colour * self.board:balance()}
  end
  local best = {move = nil, value = floor}
  self.board:movesFor(colour):stopAt(function(move)
    move:make(self.board)
    local value = -self:search(-colour, depth - 1, -ceiling, -best.value).value
    move:unmake(self.board)
    if value > best.value then best = {move = move, value = value} end
    return best.value >= ceiling
  end)
  return best
end

function Player:play(colour)
  local choice = self:search(colour, 3, -100000, 100000)
  if choice.move ~= nil then choice.move:make(self.board) end
  return choice.value
end

local positions = 0
local total = 0
for game = 0, 19 do
  local player = Player.new(Board.new())
  for turn = 0, 11 do
    total = total + math.abs(player:play((turn + game) % 2 == 0 and 1 or -1))
  end
  positions = positions + player.positions
end
print(positions, total)
