interface Held {
  value: unknown;
  close?: () => unknown;
}

// A Next process loads a module once for pages and again for route handlers, so module state would be doubled.
const holder = globalThis as { doorbuster?: Map<string, Held> };
const held = (holder.doorbuster ??= new Map<string, Held>());

/** A getter for the process's one instance of a connection or cache, made at first use so that a build makes none. */
export function shared<Value>(name: string, create: () => Value, close?: (value: Value) => unknown): () => Value {
  return () => {
    let entry = held.get(name);
    if (!entry) {
      const value = create();
      entry = { value, close: close && (() => close(value)) };
      held.set(name, entry);
    }
    return entry.value as Value;
  };
}

/** Closes and forgets everything that `shared` made, newest first. */
export async function closeShared(): Promise<void> {
  for (const entry of [...held.values()].reverse()) await entry.close?.();
  held.clear();
}
