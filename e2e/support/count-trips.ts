import { createSimulator } from '../../src/simulator/simulator.ts';

/** The simulator, taking commands in bulk as the recorder does, and counting how often it is asked. */
export function countTrips() {
  const simulator = createSimulator();
  const executor = {
    ...simulator,
    trips: 0,
    async executeAll(kernel, commands, buffers) {
      executor.trips++;
      const executions = [];
      for (const command of commands) {
        if (command.kind === 'dispatch') executions.push(await simulator.execute(kernel, command, buffers));
        buffers = command.kind === 'host' ? { ...buffers, ...command.uploads } : executions.at(-1).buffers;
      }
      return executions;
    },
  };
  return executor;
}
