interface Bounds {
  /** Turns that may be had at once. */
  atOnce: number;
  /** A turn ends by itself after this, so that slow senders and slow providers cannot hold them all. */
  turnMs: number;
  waiting: number;
  waitingPerLane: number;
  waitMs: number;
}

type EndTurn = () => void;

/** A bounded queue that serves its lanes in rotation, so that one client with many requests delays only itself. */
export class Turns {
  waiting = 0;
  private running = 0;
  private readonly lanes = new Map<string, Set<(end: EndTurn) => void>>();

  constructor(private readonly bounds: Bounds) {}

  /** Answers how to end the turn once it has come, or null if the queue is full or the wait too long. */
  take(name: string): Promise<EndTurn | null> {
    const { atOnce, waiting, waitingPerLane, waitMs } = this.bounds;
    if (this.running < atOnce) return Promise.resolve(this.begin());
    const lane = this.lanes.get(name) ?? new Set();
    if (this.waiting >= waiting || lane.size >= waitingPerLane) return Promise.resolve(null);

    return new Promise((resolve) => {
      const leave = (end: EndTurn | null): void => {
        clearTimeout(timer);
        this.waiting--;
        lane.delete(leave);
        if (lane.size === 0) this.lanes.delete(name);
        resolve(end);
      };
      const timer = setTimeout(leave, waitMs, null);
      this.waiting++;
      this.lanes.set(name, lane.add(leave));
    });
  }

  private begin(): EndTurn {
    let ended = false;
    const end = (): void => {
      if (ended) return;
      ended = true;
      clearTimeout(timer);
      this.running--;
      this.serveNext();
    };
    const timer = setTimeout(end, this.bounds.turnMs).unref();
    this.running++;
    return end;
  }

  private serveNext(): void {
    const [next] = this.lanes;
    if (!next) return;
    const [name, lane] = next;
    const [first] = lane;
    this.lanes.delete(name);
    this.lanes.set(name, lane);
    first?.(this.begin());
  }
}
