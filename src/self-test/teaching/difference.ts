import { listEvents } from '../../trace/events.ts';
import type { Field, Site, Trace, TraceEvent } from '../../trace/trace.ts';

export interface Difference {
  pass: number;
  site: Site;
  recorded?: TraceEvent;
  simulated?: TraceEvent;
}

/** WGSL does not say which infinity or NaN a failed operation gives. */
function withinRounding(a: number, b: number): boolean {
  return Number.isFinite(a) ? Math.abs(a - b) <= 1e-3 * Math.max(1, Math.abs(a)) : !Number.isFinite(b);
}

function alike(a: TraceEvent, b: TraceEvent, fields: Field[]): boolean {
  if (JSON.stringify(a) === JSON.stringify(b)) return true;
  const [floatsA, floatsB] = [a, b].map(({ words }) => new Float32Array(Uint32Array.from(words).buffer));
  const close = ({ offset, type }: Field): boolean =>
    a.words[offset] === b.words[offset] ||
    (type === 'f32' && withinRounding(floatsA[offset], floatsB[offset]));
  return JSON.stringify({ ...a, words: 0 }) === JSON.stringify({ ...b, words: 0 }) && fields.every(close);
}

const eventsOf = ({ records }: Trace): TraceEvent[][] =>
  records.map((record) => (record.kind === 'dispatch' ? listEvents(record.events) : []));

/** The first event in which two traces differ, floats within rounding. Contended cells excuse any difference. */
export function firstDifference(recorded: Trace, simulated: Trace): Difference | string | null {
  if (simulated.records.some((record) => record.kind === 'dispatch' && record.picks?.length)) return null;
  if (recorded.records.length !== simulated.records.length) return 'the number of passes';
  const simulatedEvents = eventsOf(simulated);
  for (const [pass, events] of eventsOf(recorded).entries()) {
    const others = simulatedEvents[pass];
    for (let at = 0; at < Math.max(events.length, others.length); at++) {
      const site = recorded.shape.sites[(events[at] ?? others[at]).site];
      if (!events[at] || !others[at] || !alike(events[at], others[at], site.fields)) {
        return { pass, site, recorded: events[at], simulated: others[at] };
      }
    }
  }
  return null;
}
