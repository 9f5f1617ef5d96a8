// Calls to the worker. Paths are relative, so the page also works behind a proxy's prefix.

const tokenKey = "reqfuse.token";

export const keepToken = (token) => sessionStorage.setItem(tokenKey, token);

export const hasToken = () => Boolean(sessionStorage.getItem(tokenKey));

export class Refusal extends Error {
  constructor(status, body) {
    super(body.error ?? body.message ?? `The worker answered with status ${status}.`);
    Object.assign(this, { status, body });
  }
}

export async function call(path, options = {}) {
  const headers = hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem(tokenKey)}` } : {};
  const response = await fetch(path, { headers, ...options }).catch(() => {
    throw new Error("The worker cannot be reached.");
  });
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  return response;
}

export const json = async (path, options) => (await call(path, options)).json();
