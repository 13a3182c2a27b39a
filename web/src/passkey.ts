// WebAuthn with JSON in and out. The browsers' own JSON methods are too new for the tablets people hang on walls.

type Descriptor = { id: string; type: "public-key" };

interface OptionsJSON {
  challenge: string;
  user?: { id: string };
  allowCredentials?: Descriptor[];
  excludeCredentials?: Descriptor[];
}

/** The daemon's options, bare or wrapped in {publicKey}. Pages pass them on unread. */
export type PasskeyOptions = unknown;

export const fromBase64URL = (text: string) =>
  Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));

const toBase64URL = (bytes: ArrayBuffer) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replace(/\+/g, "-")
    .replace(/\//g, "_")
    .replace(/=/g, "");

function decode<T>(options: PasskeyOptions): T {
  const json = (options as { publicKey?: OptionsJSON }).publicKey ?? (options as OptionsJSON);
  const withID = (named: { id: string }) => ({ ...named, id: fromBase64URL(named.id) });
  return {
    ...json,
    challenge: fromBase64URL(json.challenge),
    user: json.user && withID(json.user),
    allowCredentials: json.allowCredentials?.map(withID),
    excludeCredentials: json.excludeCredentials?.map(withID),
  } as T;
}

const failures: Record<string, string> = {
  NotAllowedError: "The passkey was not used, so nothing has changed.",
  InvalidStateError: "This device already holds a passkey for you.",
  SecurityError: "Passkeys need localhost or a trusted HTTPS name. Open Sotto by its own address.",
};

async function ceremony<R>(run: () => Promise<Credential | null>, encode: (response: R) => object) {
  if (!("PublicKeyCredential" in window)) throw new Error(failures.SecurityError);
  const credential = (await run().catch((error: Error) => {
    throw new Error(failures[error.name] ?? error.message);
  })) as PublicKeyCredential;
  return {
    id: credential.id,
    rawId: toBase64URL(credential.rawId),
    type: credential.type,
    authenticatorAttachment: credential.authenticatorAttachment ?? undefined,
    clientExtensionResults: credential.getClientExtensionResults(),
    response: { clientDataJSON: toBase64URL(credential.response.clientDataJSON), ...encode(credential.response as R) },
  };
}

/** Makes a passkey. */
export const create = (options: PasskeyOptions) =>
  ceremony(
    () => navigator.credentials.create({ publicKey: decode(options) }),
    (response: AuthenticatorAttestationResponse) => ({
      attestationObject: toBase64URL(response.attestationObject),
      transports: response.getTransports?.(),
    }),
  );

/** Signs the options' challenge with a passkey. */
export const assert = (options: PasskeyOptions) =>
  ceremony(
    () => navigator.credentials.get({ publicKey: decode(options) }),
    (response: AuthenticatorAssertionResponse) => ({
      authenticatorData: toBase64URL(response.authenticatorData),
      signature: toBase64URL(response.signature),
      userHandle: response.userHandle ? toBase64URL(response.userHandle) : undefined,
    }),
  );
