import "./members.css";

export { Members } from "./Members";
