import { LinkButton } from "../ui";
import type { Https } from "./https";

const download = "/sotto.crt";

const steps = {
  "iPhone and iPad": [
    "In Safari, open the address above and allow the profile to download.",
    "In Settings, tap Profile Downloaded. Compare the fingerprint under More Details, and tap Install.",
    "In Settings > General > About > Certificate Trust Settings, turn on full trust for Sotto.",
  ],
  Android: [
    "In Chrome, open the address above and keep the file.",
    "In Settings, search for “CA certificate”, choose Install anyway, and pick sotto.crt.",
    "Under Trusted credentials > User, open Sotto and compare the fingerprint.",
  ],
  "Mac, Windows and Linux": [
    "Download the certificate with the button above.",
    "Mac: open it in Keychain Access and choose Always Trust. Windows: install it in Trusted Root Certification Authorities. Linux: import it under Authorities in your browser.",
    "Restart the browser.",
  ],
};

/** How to make a device trust Sotto's own certificate authority. */
export function Trust({ https }: { https: Https }) {
  return (
    <div class="stack https-trust">
      <h3>Install the certificate on each device</h3>
      <p class="muted">
        It can vouch only for {https.host} and names under it. Until then, a browser warns about the address below:
        continue past the warning to get the file.
      </p>
      <pre>
        {https.address}
        <wbr />
        {download}
      </pre>
      <LinkButton icon="download" href={download} download>
        Download the certificate
      </LinkButton>
      {Object.entries(steps).map(([device, lines]) => (
        <details key={device}>
          <summary>{device}</summary>
          <ol>
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ol>
        </details>
      ))}
      <div class="stack tight">
        <span class="hint">SHA-256 fingerprint. If the device shows another, remove the certificate.</span>
        <pre>{https.fingerprint}</pre>
      </div>
    </div>
  );
}
