import { obtainChromium } from '@/e2e/support/chromium';
import { testBuild } from '@/test/processes';

await Promise.all([testBuild(), obtainChromium()]);
