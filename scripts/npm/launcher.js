#!/usr/bin/env node
// Starts the program that npm has installed for this system, and ends as that does.
"use strict";

const { spawn } = require("node:child_process");
const { signals } = require("node:os").constants;

/** @returns {string} */
function findProgram() {
  const system = `${process.platform}-${process.arch}`;
  try {
    return require.resolve(`pubverify-${system}/pubverify${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    console.error(`pubverify-${system} is not installed. Install pubverify again, without --omit=optional.`);
    process.exit(2);
  }
}

const program = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
// A terminal sends Ctrl-C to both. On Windows, passing it on would kill the program before it has cleaned up.
process.on("SIGINT", () => process.platform === "win32" || program.kill("SIGINT"));
process.on("SIGTERM", () => program.kill("SIGTERM"));
program.on("error", (error) => {
  console.error(`pubverify cannot start: ${error.message}`);
  process.exit(2);
});
program.on("exit", (code, signal) => process.exit(signal ? 128 + signals[signal] : code));
