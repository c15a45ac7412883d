import { join } from 'node:path';

export default {
  turbopack: { root: join(import.meta.dirname, '../..') },
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ['ioredis', 'mysql2'],
  agentRules: false,
};
