export { Connections } from "./Connections";
export { HttpsSetup } from "./HttpsSetup";
