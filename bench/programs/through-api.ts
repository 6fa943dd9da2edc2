import stack from "./estate.js";

await stack.up();
