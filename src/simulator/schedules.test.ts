import { describe, expect, test } from 'vitest';
import { runProgram } from '../trace/run.ts';
import { searchSchedules } from './search.ts';
import { createSimulator } from './simulator.ts';
import { programOf, simulateSketch, sketchCase } from './test-programs.ts';

const increment = {
  body: 'let seen = out[0];\nout[0] = seen + 1;\nout[t + 1] = seen;',
  threads: 4,
  length: 5,
};
const spinLock = {
  body: '\nwhile (atomicExchange(&counter, 1) == 1) {}\nout[0] += 1;\natomicStore(&counter, 0);',
  threads: 4,
};
const histogram = ({ outcomes }) => outcomes.map(({ outcome, count }) => [outcome, count]);

describe('schedules', () => {
  test('round-robin lets all read before any writes', async () => {
    const { out, log } = await simulateSketch(increment);
    expect(out).toEqual([1, 0, 0, 0, 0]);
    expect(log.picks).toEqual([0, 1, 2, 3, 0, 1, 2, 3]);
  });

  test('picks decide which update is lost', async () => {
    const { out, log } = await simulateSketch(increment, { kind: 'picks', picks: [3, 3, 0, 1, 1, 0, 2, 2] });
    expect(out).toEqual([3, 1, 1, 2, 0]);
    expect(log.unfinished).toBeUndefined();
  });

  test('picks that run out leave a log that can be drawn', async () => {
    const { log, out, shape } = await simulateSketch(increment, { kind: 'picks', picks: [2, 2, 0] });
    expect(log.unfinished).toEqual({ runnable: [0, 1, 3] });
    expect(out[0]).toBe(1);
    const story = log.order.map(
      (at) => `${log.events.threads[at]} ${shape.sites[log.events.sites[at]].kind}`,
    );
    expect(story).toEqual(['2 read', '2 define', '2 write', '2 write', '0 read', '0 define']);
    expect(log.picked).toEqual([0, 2, 4].map((time) => log.order[time]));
  });

  test('picks can hand over to another schedule', async () => {
    const { log } = await simulateSketch(increment, {
      kind: 'picks',
      picks: [1, 1],
      then: { kind: 'round-robin' },
    });
    expect(log.picks).toEqual([1, 1, 2, 3, 0, 2, 3, 0]);
  });

  test('a pick of a thread that is done is an error', async () => {
    await expect(simulateSketch(increment, { kind: 'picks', picks: [1, 1, 1] })).rejects.toThrow(
      /Pick 3 .* thread 1/,
    );
  });

  test('picks go on from one dispatch to the next', async () => {
    const once = sketchCase({ ...increment, threads: 2 });
    const twice = { ...once, dispatches: [...once.dispatches, ...once.dispatches] };
    const simulator = createSimulator({ kind: 'picks', picks: [0, 1, 0, 1, 1, 1, 0, 0] });
    expect((await runProgram(programOf(twice), simulator)).after.out[0]).toBe(3);
    expect(histogram(searchSchedules(twice, ({ out }) => out[0]))).toEqual([
      [2, 16],
      [3, 16],
      [4, 4],
    ]);
  });

  test('seeds differ, repeat themselves, and replay as picks', async () => {
    const firstPicks = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const { log } = await simulateSketch(increment, { kind: 'random', seed });
      expect((await simulateSketch(increment, { kind: 'random', seed })).log).toEqual(log);
      expect((await simulateSketch(increment, { kind: 'picks', picks: log.picks })).log).toEqual(log);
      firstPicks.add(log.picks[0]);
    }
    expect(firstPicks.size).toBe(4);
  });

  test('lockstep runs one side of a branch, then the other, then both together', async () => {
    const ticket = 'atomicAdd(&counter, 1)';
    const body = `if (t % 2 == 1) { out[t] = ${ticket}; } else { out[t] = ${ticket}; } out[t + 4] = ${ticket};`;
    const { out } = await simulateSketch({ body, threads: 4, length: 8 }, { kind: 'lockstep' });
    expect(out).toEqual([2, 0, 3, 1, 4, 5, 6, 7]);
  });

  test('a spin lock works thread by thread, and hangs in lockstep', async () => {
    expect((await simulateSketch(spinLock)).out[0]).toBe(4);
    await expect(simulateSketch(spinLock, { kind: 'lockstep' })).rejects.toMatchObject({
      fault: 'budget',
      diagnostics: [{ line: 2 }],
    });
    const { log, out } = await simulateSketch(spinLock, { kind: 'lockstep', giveUpAfterTurns: 5 });
    expect(log.unfinished).toEqual({ runnable: [0, 1, 2, 3], spinningLine: 2 });
    expect(out[0]).toBe(0);
  });

  test('a thread may wait for a later one', async () => {
    const body =
      'if (t == 0) { while (atomicLoad(&counter) == 0) {} out[0] = 7; } else { atomicStore(&counter, 1); }';
    expect((await simulateSketch({ body, threads: 2 })).out[0]).toBe(7);
  });

  test('a barrier that some threads skip is an error at its line', async () => {
    await expect(
      simulateSketch({ body: '\nif (t > 0) { workgroupBarrier(); }', threads: 2 }),
    ).rejects.toThrow(/Line 2.*Thread 1 waits.*thread 0 never/);
  });
});

describe('search', () => {
  test('four threads that read and then write have 2,520 orders, and each bar replays', async () => {
    const result = searchSchedules(sketchCase(increment), ({ out }) => out[0]);
    expect(result).toMatchObject({ orders: 2520, sampled: false });
    expect(histogram(result)).toEqual([
      [1, 1152],
      [2, 1056],
      [3, 288],
      [4, 24],
    ]);
    for (const { outcome, schedule } of result.outcomes) {
      const { out, log } = await simulateSketch(increment, schedule);
      expect([out[0], log.unfinished]).toEqual([outcome, undefined]);
    }
  });

  test('tickets have one order for each ranking of the threads', () => {
    const tickets = sketchCase({ body: 'out[t] = atomicAdd(&counter, 1);', threads: 4 });
    expect(histogram(searchSchedules(tickets, ({ out }) => out[0]))).toEqual([
      [0, 6],
      [1, 6],
      [2, 6],
      [3, 6],
    ]);
  });

  test('what a barrier orders does not branch', () => {
    const body =
      'out[t] = t + 1; storageBarrier(); let next = out[(t + 1) % 4]; storageBarrier(); out[t] = next;';
    expect(histogram(searchSchedules(sketchCase({ body, threads: 4 }), ({ out }) => out.join()))).toEqual([
      ['2,3,4,1', 1],
    ]);
  });

  test('a cell that is contended only in a rare order still branches', async () => {
    // Threads 1 and 2 both write only if they draw tickets 4 and 0.
    const body =
      'let n = atomicAdd(&counter, 1); if ((t == 1 && n == 4) || (t == 2 && n == 0)) { out[0] = t; }';
    const result = searchSchedules(sketchCase({ body, threads: 5 }), ({ out }) => out[0]);
    const lateWinner = await Promise.all(
      result.outcomes.map(({ schedule }) => simulateSketch({ body, threads: 5 }, schedule)),
    );
    expect(lateWinner.map(({ out }) => out[0])).toEqual([0, 1, 2]);
    // Thread 2's write has 5 places if only it writes, and 6 if thread 1 does too. Thread 1's comes last.
    expect(result.orders).toBe(78 + 18 + 18 * 5 + 6 * 6);
  });

  test('too many orders are sampled, and it says so', () => {
    const many = sketchCase({ ...increment, threads: 16, length: 17 });
    const result = searchSchedules(many, ({ out }) => out[0], { samples: 200, seed: 3 });
    expect(result).toMatchObject({ orders: 200, sampled: true, hung: 0 });
    expect(result.outcomes.reduce((sum, { count }) => sum + count, 0)).toBe(200);
    expect(result.outcomes.length).toBeGreaterThan(2);
    expect(searchSchedules(many, ({ out }) => out[0], { samples: 200, seed: 3 })).toEqual(result);
  });

  test('a spin lock has endless orders, so it is sampled', () => {
    const result = searchSchedules(sketchCase({ ...spinLock, threads: 2 }), ({ out }) => out[0], {
      samples: 50,
    });
    expect(result.sampled).toBe(true);
    expect(histogram(result)).toEqual([[2, 50]]);
  });
});
