'use client';
import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/components/account/use-session';
import { Notice } from '@/components/ui/notice';
import type { ClaimView } from '@/lib/domain/claim';
import { checkDraw, type RankedEntry } from './check-draw';

interface Props {
  saleId: string;
  seedHash: string;
  seed: string;
  itemNames: Record<string, string>;
}

async function ownReceipt(saleId: string): Promise<string> {
  const { pass } = (await (await fetch(`/api/sales/${saleId}/pass`, { method: 'POST' })).json()) as { pass?: string };
  if (!pass) return '';
  const response = await fetch(`/api/sales/${saleId}/claims`, { headers: { authorization: `Bearer ${pass}` } });
  const { claims = [] } = (await response.json()) as { claims?: ClaimView[] };
  return claims.find((claim) => claim.receipt)?.receipt ?? '';
}

function Rank({
  ranked,
  receipt,
  itemNames,
}: { ranked: RankedEntry[]; receipt: string } & Pick<Props, 'itemNames'>): ReactNode {
  const t = useTranslations('draw');
  const entry = ranked.find((each) => each.receipt === receipt);
  if (!entry) return <p className="text-muted text-sm">{t(receipt.length < 32 ? 'typeReceipt' : 'notListed')}</p>;
  const rivals = ranked.filter(({ itemId }) => itemId === entry.itemId);
  return (
    <>
      <p className="text-3xl font-semibold tracking-tight tabular-nums">
        {t('rank', { rank: ranked.indexOf(entry) + 1, of: ranked.length })}
      </p>
      <p className="text-muted mt-1 text-sm">
        {t('rankForItem', { rank: rivals.indexOf(entry) + 1, of: rivals.length, item: itemNames[entry.itemId] ?? '' })}
      </p>
    </>
  );
}

/** Ranks the public list in this browser, and finds the shopper's entry in it, or any other by its receipt. */
export function OwnRank({ saleId, seedHash, seed, itemNames }: Props): ReactNode {
  const t = useTranslations('draw');
  const account = useSession();
  const [typed, setTyped] = useState<string>();
  const own = useQuery({
    queryKey: ['receipt', saleId, account?.id],
    queryFn: () => ownReceipt(saleId),
    enabled: !!account,
  });
  const ranking = useQuery({
    queryKey: ['ranking', saleId],
    staleTime: Infinity,
    structuralSharing: false,
    queryFn: async () => {
      const response = await fetch(`/api/sales/${saleId}/draw/entries.txt`);
      if (!response.ok) throw new Error(`The list answered ${response.status}`);
      return checkDraw(seedHash, seed, await response.text());
    },
  });

  if (ranking.isError) return <Notice tone="danger">{t('failed')}</Notice>;
  if (ranking.isPending) return <Notice>{t('checking')}</Notice>;
  if (ranking.data === null) return <Notice tone="danger">{t('wrongSeed')}</Notice>;
  const receipt = typed ?? own.data ?? '';
  return (
    <div className="space-y-5">
      <Notice tone="success">{t('checked', { entries: ranking.data.length })}</Notice>
      <label className="block text-sm font-medium">
        {t('receipt')}
        <input
          className="control mt-1.5 font-mono"
          value={receipt}
          onChange={(event) => setTyped(event.target.value.trim().toLowerCase())}
          autoComplete="off"
          spellCheck={false}
        />
      </label>
      <div role="status">
        <Rank ranked={ranking.data} receipt={receipt} itemNames={itemNames} />
      </div>
    </div>
  );
}
