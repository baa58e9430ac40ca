export { spelled } from "./compare/name.js";
