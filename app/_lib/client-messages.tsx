import { getMessages } from 'next-intl/server';
import type { ReactNode } from 'react';
import { MessagesProvider } from '@/components/shell/messages-provider';
import type { Messages } from '@/messages';

interface Props {
  namespaces: (keyof Messages)[];
  children: ReactNode;
}

/** Sends the browser the namespaces that the client components inside need, on top of those sent further up. */
export async function ClientMessages({ namespaces, children }: Props): Promise<ReactNode> {
  const all = await getMessages();
  return (
    <MessagesProvider messages={Object.fromEntries(namespaces.map((name) => [name, all[name]]))}>
      {children}
    </MessagesProvider>
  );
}
