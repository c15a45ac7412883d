export { default as admin } from './zh/admin.json';
export { default as csv } from './zh/csv.json';
export { default as products } from './zh/products.json';
export { default as refusals } from './zh/refusals.json';
export { default as shell } from './zh/shell.json';
