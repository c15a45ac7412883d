export { default as admin } from './en/admin.json';
export { default as csv } from './en/csv.json';
export { default as products } from './en/products.json';
export { default as refusals } from './en/refusals.json';
export { default as shell } from './en/shell.json';
