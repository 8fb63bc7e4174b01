import { compact } from './chapters/compact.ts';
import { queue } from './chapters/queue.ts';
import { race } from './chapters/race.ts';
import { recurrence } from './chapters/recurrence.ts';
import { scan } from './chapters/scan.ts';
import { sort } from './chapters/sort.ts';
import { threads } from './chapters/threads.ts';
import { worthIt } from './chapters/worth-it.ts';
import type { Lesson } from './lesson.ts';

export const lessons: Lesson[] = [threads, scan, compact, sort, race, recurrence, queue, worthIt];
