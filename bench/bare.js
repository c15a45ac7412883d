// The most that Node can answer: constant JSON, without a look at the request.
import { createServer } from 'node:http';

const body = JSON.stringify({ code: 'sold_out', message: 'This item is sold out.' });
const headers = { 'content-type': 'application/json', 'content-length': body.length };

createServer((_request, response) => response.writeHead(409, headers).end(body)).listen(process.env.PORT, '127.0.0.1');
