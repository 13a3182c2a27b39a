import "./rooms.css";

export { ComfortsChoice } from "./ComfortsChoice";
export { Rooms } from "./Rooms";
