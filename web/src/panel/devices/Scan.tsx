import { Notice, when } from "../../ui";
import type { Invitation } from "./types";

/** A one-time link, to scan or to copy. */
export function Scan({ url, qr, expires }: Invitation) {
  const local = !url.startsWith("https:");
  return (
    <>
      {local ? (
        <Notice tone="warning">
          This link opens only on this computer. For a phone or tablet, an owner first gives Sotto an HTTPS name, under{" "}
          <a href="#/panel/connections">Connections</a>.
        </Notice>
      ) : (
        <svg class="qr" viewBox={`0 0 ${qr.size} ${qr.size}`} role="img" aria-label="QR code of the link">
          <path d={qr.path} />
        </svg>
      )}
      <div class="stack tight">
        <code class="one-time-link">{url}</code>
        <p class="hint">It works once, until {when(expires)}.</p>
      </div>
    </>
  );
}
