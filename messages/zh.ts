export { default as refusals } from './zh/refusals.json';
export { default as shell } from './zh/shell.json';
