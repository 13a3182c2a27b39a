/** Why a microphone or camera is not working, in words for the person in front of it. */
export class DeviceError extends Error {}

export type Device = "microphone" | "camera";

export async function openDevice(device: Device, constraints: MediaStreamConstraints): Promise<MediaStream> {
  if (!window.isSecureContext) {
    throw new DeviceError(`Browsers allow the ${device} only over HTTPS or on localhost.`);
  }
  try {
    return await navigator.mediaDevices.getUserMedia(constraints);
  } catch (error) {
    throw new DeviceError(explain(device, error));
  }
}

function explain(device: Device, error: unknown): string {
  switch (error instanceof DOMException ? error.name : "") {
    case "NotAllowedError":
      return `The ${device} is blocked. Allow it in this browser's settings for the site.`;
    case "NotFoundError":
      return `No ${device} was found. Plug one in.`;
    default:
      return `The ${device} could not be opened. Another program may be using it.`;
  }
}

/** Calls back when the device is unplugged or its permission is taken away, but not when it is closed. */
export function whenLost(stream: MediaStream, device: Device, onLost?: (error: DeviceError) => void): void {
  for (const track of stream.getTracks()) {
    track.onended = () => onLost?.(new DeviceError(`The ${device} stopped working.`));
  }
}

export function closeDevice(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
