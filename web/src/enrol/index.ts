import "./enrol.css";

export { FaceEnrolment } from "./FaceEnrolment";
export { Reading } from "./Reading";
export { memberPath, useScript } from "./script";
export { VoiceEnrolment } from "./VoiceEnrolment";
