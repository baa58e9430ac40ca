import { fileURLToPath } from "node:url";

/** The installed package's folder. This file and the bundles in `dist/` are both one level below it. */
export const PACKAGE_ROOT: string = fileURLToPath(new URL("..", import.meta.url));
