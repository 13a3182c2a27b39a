import { pageKey } from "./pageKey";
import { assert, type PasskeyOptions } from "./passkey";
import { store } from "./store";

/** A refusal by the daemon. Status 0 means that it could not be reached. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly detail: string,
  ) {
    super(detail);
  }
}

/** Whether the last request was answered. */
export const reachable = store(true);
/** Counts refusals for want of a session, so that the page can ask who it is again. */
export const unauthorized = store(0);
/** What the passkey is being asked to sign, while it is. */
export const signing = store<string | null>(null);

/** Any failure as a sentence for the household. */
export function explain(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

interface ProblemBody {
  code?: string;
  detail?: string;
  summary?: string;
  options?: PasskeyOptions;
}

async function send(path: string, init: { method?: string; body?: BodyInit; headers?: object }): Promise<Response> {
  const headers = { ...init.headers, "Sotto-Page-Key": pageKey() };
  const response = await fetch(path, { ...init, headers }).catch(() => null);
  // A proxy in front of a stopped daemon answers for it, but not in JSON.
  const answered = response && (response.status < 502 || response.headers.get("Content-Type")?.includes("json"));
  reachable.set(Boolean(answered));
  if (!answered) throw new Problem(0, "unreachable", "Sotto cannot be reached.");
  return response;
}

async function request<T>(
  method: string,
  path: string,
  body?: BodyInit,
  type?: string,
  parse = JSON.parse,
): Promise<T> {
  const headers: Record<string, string> = type ? { "Content-Type": type } : {};
  let response = await send(path, { method, body, headers });
  if (response.status === 428) {
    const { summary, options } = (await response.clone().json()) as ProblemBody;
    if (options) {
      signing.set(summary ?? "");
      const signature = await assert(options).finally(() => signing.set(null));
      response = await send(path, {
        method,
        body,
        headers: { ...headers, "Sotto-Passkey": JSON.stringify(signature) },
      });
    }
  }
  const answer: unknown = response.headers.get("Content-Type")?.includes("json")
    ? (response.ok ? parse : JSON.parse)(await response.text())
    : undefined;
  if (response.ok) return answer as T;
  if (response.status === 401) unauthorized.set(unauthorized.get() + 1);
  const problem = (answer ?? {}) as ProblemBody;
  throw new Problem(response.status, problem.code ?? "", problem.detail ?? `Sotto answered ${response.status}.`);
}

const withJSON =
  (method: string) =>
  <T = unknown>(path: string, body?: unknown) =>
    body === undefined ? request<T>(method, path) : request<T>(method, path, JSON.stringify(body), "application/json");

// Each of these asks for the passkey, and repeats the request, when the daemon wants a signature.
export const get = <T>(path: string, parse?: (json: string) => unknown) =>
  request<T>("GET", path, undefined, undefined, parse);
export const post = withJSON("POST");
export const put = withJSON("PUT");
export const del = withJSON("DELETE");

/** An <img> cannot send the page's key, so a picture is fetched. There is none if the daemon refuses. */
export async function getPicture(path: string): Promise<Blob | undefined> {
  const response = await send(path, {});
  return response.ok ? response.blob() : undefined;
}

/** A WebSocket takes no header, so the page's key goes as a protocol. */
export const openSocket = (path: string) =>
  new WebSocket(location.origin.replace(/^http/, "ws") + path, ["sotto", `page-key.${pageKey()}`]);
