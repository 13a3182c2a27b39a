export { ComfortsChoice } from "./ComfortsChoice";
