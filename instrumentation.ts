/** Next calls this once as it starts. Pages and actions decide by the ledger's clock like every other process. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs') {
    const { followLedgerClock } = await import('./db/clock');
    await followLedgerClock(new AbortController().signal);
    const { followControls } = await import('./lib/traffic/controls');
    await followControls();
  }
}
