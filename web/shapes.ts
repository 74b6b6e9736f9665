// Recognising a list of keys that a message has had before.

/**
 * A tree of key lists, in which each branch has one more key than its parent. It remembers the
 * branch last taken, so a list is usually found by comparing its keys and nothing else.
 */
export class Shape {
  /** The first object that had exactly these keys. */
  sample: object | undefined = undefined;
  /** Its number in the message, once its keys have been sent as a shape. */
  number = -1;
  /** The field that tells its objects apart, if one seems to: see nodes.ts. */
  clue: string | undefined = undefined;
  private last: Shape | undefined = undefined;
  private branches: Map<string, Shape> | undefined = undefined;

  constructor(private readonly key = "") {}

  find(keys: string[]): Shape {
    let shape: Shape = this;
    for (let i = 0; i < keys.length; i++) {
      const { last } = shape;
      shape = last !== undefined && last.key === keys[i] ? last : shape.turn(keys[i]);
    }
    return shape;
  }

  private turn(key: string): Shape {
    if (this.last) this.branches ??= new Map([[this.last.key, this.last]]);
    let branch = this.branches?.get(key);
    if (!branch) {
      branch = new Shape(key);
      this.branches?.set(key, branch);
    }
    this.last = branch;
    return branch;
  }
}
