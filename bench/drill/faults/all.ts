import { doorFaults } from './door';
import type { Fault } from './fault';
import { kills } from './kills';
import { ledgerFaults } from './ledger';
import { mailFaults } from './mail';
import { networkFaults } from './network';
import { stripeFaults } from './stripe';
import { workerFaults } from './workers';

export const faults: Record<string, Fault> = {
  ...kills,
  ...workerFaults,
  ...doorFaults,
  ...networkFaults,
  ...ledgerFaults,
  ...stripeFaults,
  ...mailFaults,
};
