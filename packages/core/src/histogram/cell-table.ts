/** Distinct lists of `width` whole numbers, numbered in the order of arrival, with a running weight for each. */
export class CellTable {
  readonly width: number;
  readonly weights: number[] = [];
  /** The lists, end to end. */
  private keys: Int32Array;
  /** An open hash table, at most half full, of 1 + the number of a list. */
  private slots = new Int32Array(32);

  constructor(width: number) {
    this.width = width;
    this.keys = new Int32Array(16 * width);
  }

  /** The number of the list that begins at `start`, or −1. */
  find(source: Int32Array, start: number): number {
    return this.slots[this.slotOf(source, start)] - 1;
  }

  /** Adds to the weight of a list, and gives its number. */
  add(source: Int32Array, start: number, weight: number): number {
    const slot = this.slotOf(source, start);
    const known = this.slots[slot] - 1;
    if (known >= 0) {
      this.weights[known] += weight;
      return known;
    }
    const { width, keys } = this;
    const index = this.weights.push(weight) - 1;
    for (let at = 0; at < width; at++) keys[index * width + at] = source[start + at];
    this.slots[slot] = index + 1;
    if (2 * this.weights.length === this.slots.length) this.grow();
    return index;
  }

  /** The list of this number. */
  key(index: number): number[] {
    const key: number[] = [];
    for (let at = 0; at < this.width; at++) key.push(this.keys[index * this.width + at]);
    return key;
  }

  private slotOf(source: Int32Array, start: number): number {
    const { width, keys, slots } = this;
    let hash = 0;
    for (let at = 0; at < width; at++) {
      hash = Math.imul(hash ^ source[start + at], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const mask = slots.length - 1;
    for (let slot = Math.imul(hash, 0x85ebca6b) >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) return slot;
      const first = (slots[slot] - 1) * width;
      let at = 0;
      while (at < width && keys[first + at] === source[start + at]) at++;
      if (at === width) return slot;
    }
  }

  private grow(): void {
    const keys = new Int32Array(2 * this.keys.length);
    keys.set(this.keys);
    this.keys = keys;
    this.slots = new Int32Array(2 * this.slots.length);
    for (let index = 0; index < this.weights.length; index++)
      this.slots[this.slotOf(keys, index * this.width)] = index + 1;
  }
}
