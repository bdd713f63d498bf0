// Puts the built web app where `densitas web` serves it from.
import { cpSync, rmSync } from "node:fs";

rmSync("dist/web", { recursive: true, force: true });
cpSync("../web/dist", "dist/web", { recursive: true });
