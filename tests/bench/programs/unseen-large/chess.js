// A game of chess on a small board, played by a search with pruning.
const side = 6;

class Square {
  constructor(file, rank) {
    this.file = file;
    this.rank = rank;
  }
  get index() {
    return this.rank * side + this.file;
  }
  get onBoard() {
    return this.file >= 0 && this.file < side && this.rank >= 0 && this.rank < side;
  }
  get centrality() {
    return Math.min(this.file, side - 1 - this.file) + Math.min(this.rank, side - 1 - this.rank);
  }
  moved(step) {
    return new Square(this.file + step.file, this.rank + step.rank);
  }
}

class Collection {
  constructor() {
    this.items = [];
  }
  add(item) {
    this.items.push(item);
    return this;
  }
  each(action) {
    for (const item of this.items) action(item);
  }
  stopAt(test) {
    for (const item of this.items) {
      if (test(item)) break;
    }
  }
  sum(measure) {
    let total = 0;
    this.each((item) => {
      total += measure(item);
    });
    return total;
  }
  promoting(test) {
    const first = new Collection();
    const later = new Collection();
    this.each((item) => {
      if (test(item)) first.add(item);
      else later.add(item);
    });
    later.each((item) => first.add(item));
    return first;
  }
}

function turnsOf(file, rank) {
  const steps = new Collection();
  steps.add(new Square(file, rank)).add(new Square(-rank, file));
  return steps.add(new Square(-file, -rank)).add(new Square(rank, -file));
}
const straight = turnsOf(1, 0);
const diagonal = turnsOf(1, 1);
const leftLeaps = turnsOf(1, 2);
const rightLeaps = turnsOf(2, 1);

// Moves
class Move {
  constructor(piece, target) {
    this.piece = piece;
    this.origin = piece.square;
    this.target = target;
  }
  isForcing() {
    return false;
  }
  make(board) {
    board.relocate(this.piece, this.target);
  }
  unmake(board) {
    board.relocate(this.piece, this.origin);
  }
}

class Capture extends Move {
  constructor(piece, victim) {
    super(piece, victim.square);
    this.victim = victim;
  }
  isForcing() {
    return true;
  }
  make(board) {
    this.victim.taken = true;
    super.make(board);
  }
  unmake(board) {
    super.unmake(board);
    this.victim.taken = false;
    board.put(this.victim);
  }
}

// Pieces
class Vacancy {
  constructor() {
    this.colour = 0;
  }
  approach(piece, square, moves) {
    moves.add(new Move(piece, square));
    return true;
  }
}

class Piece {
  constructor(colour, square) {
    this.colour = colour;
    this.square = square;
    this.taken = false;
  }
  approach(piece, _square, moves) {
    if (piece.colour !== this.colour) moves.add(new Capture(piece, this));
    return false;
  }
  score() {
    return this.taken ? 0 : this.colour * (this.worth() + this.placement());
  }
  placement() {
    return this.square.centrality * 3;
  }
  reach(board, square, moves) {
    return square.onBoard && board.occupant(square).approach(this, square, moves);
  }
  leap(board, steps, moves) {
    steps.each((step) => this.reach(board, this.square.moved(step), moves));
  }
  slide(board, steps, moves) {
    steps.each((step) => {
      let square = this.square.moved(step);
      while (this.reach(board, square, moves)) square = square.moved(step);
    });
  }
}

class Pawn extends Piece {
  worth() {
    return 100;
  }
  placement() {
    return (this.colour === 1 ? this.square.rank : side - 1 - this.square.rank) * 8;
  }
  stepOnto(board, file, colour, moves) {
    const square = this.square.moved(new Square(file, this.colour));
    if (square.onBoard && board.occupant(square).colour === colour)
      this.reach(board, square, moves);
  }
  addMoves(board, moves) {
    this.stepOnto(board, 0, 0, moves);
    this.stepOnto(board, -1, -this.colour, moves);
    this.stepOnto(board, 1, -this.colour, moves);
  }
}

class Knight extends Piece {
  worth() {
    return 300;
  }
  addMoves(board, moves) {
    this.leap(board, leftLeaps, moves);
    this.leap(board, rightLeaps, moves);
  }
}

class Rook extends Piece {
  worth() {
    return 500;
  }
  addMoves(board, moves) {
    this.slide(board, straight, moves);
  }
}

class Queen extends Rook {
  worth() {
    return 900;
  }
  addMoves(board, moves) {
    super.addMoves(board, moves);
    this.slide(board, diagonal, moves);
  }
}

class King extends Piece {
  worth() {
    return 20000;
  }
  placement() {
    return -super.placement();
  }
  addMoves(board, moves) {
    this.leap(board, straight, moves);
    this.leap(board, diagonal, moves);
  }
}

class Board {
  constructor() {
    this.vacancy = new Vacancy();
    this.cells = [];
    this.pieces = new Collection();
    for (let i = 0; i < side * side; i++) this.cells.push(this.vacancy);
    this.lineUp(1, 0);
    this.lineUp(-1, side - 1);
  }
  lineUp(colour, rank) {
    const kinds = [Rook, Knight, Queen, King, Knight, Rook];
    for (let file = 0; file < side; file++) {
      const kind = kinds[file];
      this.enlist(new kind(colour, new Square(file, rank)));
      this.enlist(new Pawn(colour, new Square(file, rank + colour)));
    }
  }
  enlist(piece) {
    this.pieces.add(piece);
    this.put(piece);
  }
  occupant(square) {
    return this.cells[square.index];
  }
  put(piece) {
    this.cells[piece.square.index] = piece;
  }
  relocate(piece, square) {
    this.cells[piece.square.index] = this.vacancy;
    piece.square = square;
    this.put(piece);
  }
  movesFor(colour) {
    const moves = new Collection();
    this.pieces.each((piece) => {
      if (piece.colour === colour && !piece.taken) piece.addMoves(this, moves);
    });
    return moves.promoting((move) => move.isForcing());
  }
  balance() {
    return this.pieces.sum((piece) => piece.score());
  }
}

class Player {
  constructor(board) {
    this.board = board;
    this.positions = 0;
  }
  search(colour, depth, floor, ceiling) {
    this.positions++;
    if (depth === 0) return { move: null, value: colour * this.board.balance() };
    let best = { move: null, value: floor };
    this.board.movesFor(colour).stopAt((move) => {
      move.make(this.board);
      const value = -this.search(-colour, depth - 1, -ceiling, -best.value).value;
      move.unmake(this.board);
      if (value > best.value) best = { move, value };
      return best.value >= ceiling;
    });
    return best;
  }
  play(colour) {
    const choice = this.search(colour, 3, -100000, 100000);
    if (choice.move !== null) choice.move.make(this.board);
    return choice.value;
  }
}
let positions = 0;
let total = 0;
for (let game = 0; game < 20; game++) {
  const player = new Player(new Board());
  for (let turn = 0; turn < 12; turn++)
    total += Math.abs(player.play((turn + game) % 2 === 0 ? 1 : -1));
  positions += player.positions;
}
console.log(positions, total);
