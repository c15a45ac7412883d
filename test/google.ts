import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { SignJWT } from 'jose';

/** A stand-in for Google's OpenID Connect code flow, which signs in whoever `user` is at the time. */
export async function startGoogle() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const grants = new Map();
  const google = { url: '', user: {}, stop: () => server.close().closeAllConnections() };

  const endpoints = {
    '/.well-known/openid-configuration': () => ({
      issuer: google.url,
      authorization_endpoint: `${google.url}/auth`,
      token_endpoint: `${google.url}/token`,
      jwks_uri: `${google.url}/certs`,
    }),
    '/certs': () => ({ keys: [{ ...publicKey.export({ format: 'jwk' }), alg: 'RS256', use: 'sig' }] }),
    '/auth': ({ redirect_uri, state, client_id, code_challenge }, response) => {
      const code = randomUUID();
      grants.set(code, { client_id, code_challenge });
      response.writeHead(302, { location: `${redirect_uri}?${new URLSearchParams({ code, state })}` });
    },
    '/token': async ({ code, code_verifier = '' }, response) => {
      const grant = grants.get(code);
      if (grant?.code_challenge !== createHash('sha256').update(code_verifier).digest('base64url')) {
        response.writeHead(400);
        return { error: 'invalid_grant' };
      }
      const claims = { iss: google.url, aud: grant.client_id, sub: '1', ...google.user };
      const token = new SignJWT(claims).setProtectedHeader({ alg: 'RS256' }).setIssuedAt().setExpirationTime('1h');
      return {
        access_token: randomUUID(),
        token_type: 'Bearer',
        expires_in: 3600,
        id_token: await token.sign(privateKey),
      };
    },
  };

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, google.url);
    const fields = Object.fromEntries([...searchParams, ...new URLSearchParams(await text(request))]);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(await endpoints[pathname]?.(fields, response)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  google.url = `http://127.0.0.1:${server.address().port}`;
  return google;
}
