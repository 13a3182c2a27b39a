#!/bin/sh
# Signs a macOS program with the hardened runtime, and has Apple notarise it. docs/install.md names the variables.
# The entitlements are for the microphone, the camera, dictation, loading ONNX Runtime (which is not signed by us),
# and the PDF reader, which compiles WebAssembly.
set -eu
program=$1
: "${APPLE_CERTIFICATE:?}" "${APPLE_CERTIFICATE_PASSWORD:?}" "${APPLE_NOTARY_KEY:?}" "${APPLE_NOTARY_KEY_ID:?}" "${APPLE_NOTARY_ISSUER:?}"
umask 077
scratch=$(mktemp -d)
keychain=$scratch/signing.keychain-db
trap 'security delete-keychain "$keychain"; rm -rf "$scratch"' EXIT

password=$(openssl rand -hex 16)
printf %s "$APPLE_CERTIFICATE" | base64 --decode >"$scratch/certificate.p12"
security create-keychain -p "$password" "$keychain"
security unlock-keychain -p "$password" "$keychain"
security import "$scratch/certificate.p12" -k "$keychain" -P "$APPLE_CERTIFICATE_PASSWORD" -T /usr/bin/codesign >&2
security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
security list-keychains -d user | xargs security list-keychains -d user -s "$keychain"

codesign --force --timestamp --options runtime --entitlements "$(dirname "$0")/entitlements.plist" \
	--keychain "$keychain" --sign "Developer ID Application" "$program"

# A bare program cannot hold its ticket, so Gatekeeper asks Apple at the first run.
printf '%s\n' "$APPLE_NOTARY_KEY" >"$scratch/key.p8"
ditto -c -k "$program" "$scratch/sotto.zip"
xcrun notarytool submit "$scratch/sotto.zip" --wait --output-format json \
	--key "$scratch/key.p8" --key-id "$APPLE_NOTARY_KEY_ID" --issuer "$APPLE_NOTARY_ISSUER" >"$scratch/verdict.json"
cat "$scratch/verdict.json" >&2
[ "$(plutil -extract status raw "$scratch/verdict.json")" = Accepted ]
