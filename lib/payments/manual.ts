import type { Provider } from './provider';

/** A transfer straight to the merchant. Only an admin can tell that money has come, or send it back. */
export const manual: Provider = {
  answers: false,
  takes: (shop, amount) => amount > 0 && Boolean(shop.transferInstructions || shop.transferPictureId),
  start: (_payment, { orderNumber }) => Promise.resolve({ reference: `P${String(orderNumber).padStart(6, '0')}` }),
  confirm: () => Promise.resolve({ state: 'waiting' }),
  cancel: () => Promise.resolve({ state: 'closed' }),
  refund: () => Promise.resolve({ state: 'by_hand' }),
};
