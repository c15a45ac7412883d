export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Presses a button that asks first. */
export async function confirm(page, name) {
  await button(page, name).click();
  await button(page, 'Confirm').click();
}
