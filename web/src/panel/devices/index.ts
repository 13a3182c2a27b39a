export { Devices } from "./Devices";
