export { startTestServers as setup } from './servers';
