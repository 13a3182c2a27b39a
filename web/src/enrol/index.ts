import "./enrol.css";

export { FaceEnrolment } from "./FaceEnrolment";
export { Reading } from "./Reading";
export { memberPath, useScript } from "./script";
export { NoModel } from "./Steps";
export { VoiceEnrolment } from "./VoiceEnrolment";
