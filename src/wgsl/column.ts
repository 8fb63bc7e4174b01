/** A list of 32-bit numbers that grows at its end. */
export class Column {
  numbers: Int32Array<ArrayBuffer>;
  length = 0;

  constructor(capacity: number) {
    this.numbers = new Int32Array(Math.max(8, capacity));
  }

  push(value: number): void {
    if (this.length === this.numbers.length) this.grow();
    this.numbers[this.length++] = value;
  }

  filled(): Int32Array<ArrayBuffer> {
    return this.numbers.subarray(0, this.length);
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.length);
    larger.set(this.numbers);
    this.numbers = larger;
  }
}
