export type Mode = "authority" | "own" | "tailscale";

/** How Sotto answers beyond this machine. */
export interface Https {
  mode: Mode | "";
  host: string;
  port: number;
  address: string;
  expires?: string;
  fingerprint?: string;
  trouble?: string;
  passkey_link?: string;
  suggested_host: string;
  tailscale_command: string;
}
