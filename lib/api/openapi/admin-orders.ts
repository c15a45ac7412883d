import { refundSchema } from '@/lib/flows/refund-order';
import { shipSchema } from '../admin/orders';
import { order } from './answers';
import type { Operations } from './operation';

const onOrder = { auth: 'admin', answer: order } as const;

export const adminOrderOperations: Operations = {
  'POST /api/admin/orders/{order}/refund': {
    ...onOrder,
    id: 'refundOrder',
    summary: 'Refund in full or in part',
    description: 'Without `amount`, all that is left. An `amount` needs a `refundId`, and acts once for each.',
    body: refundSchema,
    refuses: ['not_refundable', 'conflict'],
  },
  'POST /api/admin/orders/{order}/ship': {
    ...onOrder,
    id: 'shipOrder',
    summary: 'Ship a paid order, or correct its tracking',
    body: shipSchema,
    refuses: ['not_shippable'],
  },
  'POST /api/admin/orders/{order}/cancel': {
    ...onOrder,
    id: 'cancelAnyOrder',
    summary: 'Cancel an unpaid order',
    refuses: ['not_cancellable'],
  },
  'POST /api/admin/orders/{order}/transfer/confirm': {
    ...onOrder,
    id: 'confirmTransfer',
    summary: 'Confirm that a transfer has arrived',
    refuses: ['not_payable'],
  },
  'POST /api/admin/orders/{order}/transfer/reject': {
    ...onOrder,
    id: 'rejectTransfer',
    summary: 'Say that a reported transfer has not arrived',
    refuses: ['not_payable', 'conflict'],
  },
  'DELETE /api/admin/orders/{order}/flag': { ...onOrder, id: 'clearFlag', summary: 'Let a flagged order ship' },
};
