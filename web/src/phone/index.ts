export { Approvals } from "./Approvals";
export { Inbox } from "./Inbox";
export { Phone } from "./Phone";
