import { healthRoutes } from './health';
import type { Route } from './http';

/** Every endpoint. The gate and Next's route handlers both mount this list. */
export const routes: Route[] = [
  ...healthRoutes,
  // One line for each file of routes.
];
