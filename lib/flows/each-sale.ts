/** Does the work for every sale even if some fail, so that one sale's trouble stays its own. Then throws the first fault. */
export async function forEachSale<Entry>(
  entries: Iterable<Entry>,
  work: (entry: Entry) => Promise<unknown>,
): Promise<void> {
  const results = await Promise.allSettled([...entries].map(work));
  const failed = results.find((result) => result.status === 'rejected');
  if (failed) throw failed.reason as Error;
}
