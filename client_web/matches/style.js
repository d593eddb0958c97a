import { stylesheet } from "../ui/dom.js";

await stylesheet(import.meta.resolve("./matches.css"));
