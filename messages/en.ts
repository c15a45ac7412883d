export { default as refusals } from './en/refusals.json';
export { default as shell } from './en/shell.json';
