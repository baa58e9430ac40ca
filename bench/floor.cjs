// The least that any checker on tree-sitter must do: read the cited blobs, and parse each once.
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const Parser = require("tree-sitter");

const parser = new Parser();
parser.setLanguage(require("tree-sitter-java"));
const batch = execFileSync("git", ["cat-file", "--batch=%(objectsize)"], {
  input: readFileSync(process.argv[2]),
  maxBuffer: 2 ** 30,
});
let at = 0;
while (at < batch.length) {
  const start = batch.indexOf("\n", at) + 1;
  const end = start + Number(batch.toString("ascii", at, start));
  parser.parse(batch.toString("utf8", start, end), null, { bufferSize: end - start + 1 });
  at = end + 1;
}
