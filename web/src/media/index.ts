export { type Camera, openCamera } from "./camera";
export { DeviceError } from "./devices";
export { type Microphone, microphoneRate, openMicrophone } from "./microphone";
export { openSpeaker, type Speaker } from "./speaker";
