/** The priority queue that the CPU keeps. */
export class MinHeap<Item> {
  private readonly items: Item[] = [];
  private readonly compare: (a: Item, b: Item) => number;

  constructor(compare: (a: Item, b: Item) => number) {
    this.compare = compare;
  }

  get size(): number {
    return this.items.length;
  }

  push(item: Item): void {
    const { items } = this;
    let place = items.length;
    for (
      let parent;
      place > 0 && this.compare(item, items[(parent = (place - 1) >> 1)]) < 0;
      place = parent
    ) {
      items[place] = items[parent];
    }
    items[place] = item;
  }

  /** The best `most` items, best first. */
  popBatch(most: number): Item[] {
    return Array.from({ length: Math.min(most, this.size) }, () => this.pop());
  }

  /** All items, in the heap's order. They stay in the queue. */
  snapshot(): Item[] {
    return this.items.slice();
  }

  private pop(): Item {
    const { items, compare } = this;
    const [best] = items;
    const last = items.pop()!;
    if (items.length === 0) return best;
    let place = 0;
    for (let child = 1; child < items.length; place = child, child = 2 * child + 1) {
      if (child + 1 < items.length && compare(items[child + 1], items[child]) < 0) child++;
      if (compare(last, items[child]) <= 0) break;
      items[place] = items[child];
    }
    items[place] = last;
    return best;
  }
}
