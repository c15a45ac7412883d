export { serveApi as GET } from '@/lib/api/web-mount';
