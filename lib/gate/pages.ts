import type { RequestListener } from 'node:http';
import { answerBusy, countPage } from './busy-page';
import { Copies } from './copies';
import { fetchCopy, sendCopy } from './copy';
import { laneOf, proxy } from './proxy';
import { publicRequest } from './public-request';
import type { Renderer } from './renderer';

/** Everyone waits for a page that is known to exist, so it does not queue behind the client that happened to ask. */
const EVERYONE = 'everyone';

/** Answers the public pages and the static files from memory, and passes the rest to Next. */
export function pageListener(renderer: Pick<Renderer, 'port' | 'renderAnew'>): RequestListener {
  const copies = new Copies();
  return (request, response) => {
    const { method = 'GET', url = '/', headers } = request;
    const wanted = publicRequest(method, url, headers);
    if (!wanted) {
      void proxy(renderer, request, response);
      return;
    }
    const found = copies.get(wanted, (known) => {
      countPage('rendered');
      return fetchCopy(renderer, known ? EVERYONE : laneOf(request), wanted);
    });
    const send = (copy: Awaited<typeof found>): void => {
      if (!copy) answerBusy(response);
      else if (copy.life === 'none') void proxy(renderer, request, response);
      else {
        countPage('memory');
        sendCopy(response, copy);
      }
    };
    if (found instanceof Promise) void found.then(send);
    else send(found);
  };
}
